"""Open what format 4 adds to the usages: the corrections, and what they need."""

import logging
from dataclasses import replace

from wordregions.errors import InputError
from wordregions.inventory import traces, word_senses
from wordregions.inventory.correction import Correction, changed_by_hand
from wordregions.inventory.folder import CORRECTIONS, HEADER, Folder
from wordregions.inventory.labelled import Labelled
from wordregions.inventory.parts import mismatch, read_array, read_by_word, read_table
from wordregions.inventory.regions import Regions
from wordregions.usages import CENSUS, Usages

log = logging.getLogger(__name__)


def _read_traces(place: Folder, regions: Regions, count: int) -> traces.Traces | None:
    codes = read_array(place, "codes.npy", (count, None), "usages.parquet")
    width = traces.residual_bytes(regions.vectors[0].size + regions.signatures.shape[1]) * bool(codes.size)
    residuals = read_array(place, "residuals.npy", (count, width), "usages.parquet with vectors.npy", True)
    substitutes = read_table(place, "substitutes.parquet", traces.SUBSTITUTES.names)
    return traces.Traces(codes, residuals, substitutes) if codes.size else None


def with_corrections(labelled: Labelled, place: Folder, header: dict, regions: Regions) -> Labelled:
    vocabulary = read_table(place, "vocabulary.parquet", ["word", "count"]).to_pydict()
    origin = replace(
        labelled.usages.origin,
        vocabulary=dict(zip(vocabulary["word"], vocabulary["count"], strict=True)),
        balance=header.get("balance"),
        sources=header.get("sources", ()),
        census=read_table(place, "census.parquet", CENSUS.names),
    )
    with place.reading(HEADER):
        try:
            corrections = tuple(map(Correction.parse, header["corrections"]))
        except InputError as error:
            raise ValueError(f"`corrections` cannot be read: {error}") from error
    if changed_by_hand(place):
        log.warning("%s was changed by hand. That has no effect without `edit --apply`.", place / CORRECTIONS)
    uncorrected = read_by_word(
        place, "uncorrected.parquet", word_senses.SCHEMA, word_senses.WordSenses, regions
    )
    corrected = {each.word for each in corrections if not each.waiting}
    for name, words in [("uncorrected.parquet", uncorrected), ("overrides.parquet", regions.overrides)]:
        with place.reading(name):
            if corrected != words.keys():
                raise mismatch(f"it has other words than the corrections in {HEADER}")
    return labelled._replace(
        usages=Usages(labelled.usages.table, origin),
        traces=_read_traces(place, regions, len(labelled.usages)),
        corrections=corrections,
        uncorrected=uncorrected,
    )
