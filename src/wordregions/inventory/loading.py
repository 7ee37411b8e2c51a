"""Open a saved model of any format. `load` imports neither torch nor pandas, so a look-up starts quickly."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from safetensors.numpy import load_file

from wordregions.encoders import EncoderSettings
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.induction.clusterers import Setting
from wordregions.induction.lens import Lens
from wordregions.induction.measures import Measures
from wordregions.induction.recipe import Recipe
from wordregions.induction.signatures import Signer
from wordregions.induction.space import Space
from wordregions.inventory.folder import HEADER, Folder
from wordregions.inventory.labelled import LABELS, Labelled
from wordregions.inventory.regions import SCHEMA, Regions
from wordregions.inventory.sense_regions import SenseRegions
from wordregions.inventory.sketch import AXES, WIDTH
from wordregions.usages import Origin, Usages


def _array(folder: Folder, name: str, rows: int) -> np.ndarray:
    with folder.reading(name) as path:
        if len(array := np.load(path, mmap_mode="r")) != rows:
            raise InputError(f"{path} is damaged: it has {len(array)} rows, where {rows} are expected")
    return array


def _encoder(folder: Folder, header: dict, model: StrPath | None) -> EncoderSettings:
    """A local model is sought where it was, then where it would be if it had moved with the folder."""
    settings = EncoderSettings(**header["encoder"])
    if model is not None:
        if not Path(settings.model).is_absolute():
            raise InputError(
                f"these senses were found with {settings.model}; only a local model can be moved"
            )
        return replace(settings, model=str(Path(model).expanduser().resolve()))
    nearby = header.get("model_nearby") and (folder.path.resolve() / header["model_nearby"]).resolve()
    is_moved = nearby and nearby.is_dir() and not Path(settings.model).is_dir()
    return replace(settings, model=str(nearby)) if is_moved else settings


def load(folder: StrPath, model: StrPath | None = None) -> Regions:
    """Open a regions folder, or the folder of a build or run that holds one. Needs no corpus and no model.

    `model` is the new place of a local model that has moved.
    """
    with (place := Folder(folder)).locked():
        return _read_regions(place, model)


def _add_signatures(place: Folder, regions: Regions) -> None:
    if isinstance(regions, SenseRegions) and regions.measures.recipe.split is None:
        with place.reading("lens.safetensors") as path:
            regions.signer = Signer(
                regions.measures.recipe, regions.encoder, regions.language, Lens.load(path)
            )
        regions.signatures = _array(place, "signatures.npy", regions.count())


def _read_regions(place: Folder, model: StrPath | None) -> Regions:
    header = place.header()
    with place.reading("regions.parquet") as path:
        table = pq.ParquetFile(path).read()
        if header["format_version"] == 1:
            blanks = {
                "extent": pa.nulls(len(table), pa.float64()),
                "name": pa.nulls(len(table), pa.string()).fill_null(""),
            }
            table = pa.table(dict(zip(table.column_names, table.columns, strict=True)) | blanks)
        if header["format_version"] < 3:
            table = table.append_column("proper", pa.nulls(len(table), pa.bool_()).fill_null(False))
        table = table.select(SCHEMA.names)
    vectors = _array(place, "vectors.npy", len(table))
    with place.reading(HEADER):
        encoder, language = _encoder(place, header, model), header.get("language", "en")
        clustering = Setting(**header.get("clustering", {"method": "best"}))
        if "recipe" in header:
            with place.reading("space.safetensors") as path:
                space = Space(**load_file(path))
            slots = _array(place, "slots.npy", len(set(table["word"].to_pylist())))
            measures = Measures(space, Recipe(**header["recipe"]))
            regions: Regions = SenseRegions(table, vectors, slots, encoder, measures, language, clustering)
            _add_signatures(place, regions)
        else:
            regions = Regions(table, vectors, encoder, header["layer"], clustering, language)
        regions.unused_ids = header.get("unused_ids", {})
    return regions


def load_senses(folder: StrPath, purpose: str, model: StrPath | None = None) -> SenseRegions:
    regions = load(folder, model)
    if not isinstance(regions, SenseRegions):
        raise InputError(
            f"{purpose} needs regions from `wordregions build` or `regions: best`; "
            f"{folder} has those of the paper's {regions.clustering.method}"
        )
    return regions


def _older_usages(folder: Folder, regions: Regions, version: int) -> Labelled:
    """Format 2 has up to 200 usages of a word, and format 1 only the examples. Neither has their sources."""
    import pandas as pd

    if version == 1:
        rows = [
            (word, *each, sense.id) for word in regions for sense in regions[word] for each in sense.examples
        ]
        coordinates, bases = (
            np.zeros((len(rows), AXES), "f4"),
            np.zeros((len(regions), 1 + AXES, WIDTH), "f2"),
        )
    else:
        with folder.reading("occurrences.parquet") as path:
            words = pq.read_table(path).to_pylist()
            kept = ((word["word"], zip(word["occurrences"], word["senses"], strict=True)) for word in words)
            rows = [(word, *each.values(), sense) for word, pairs in kept for each, sense in pairs]
            coordinates = np.concatenate([word["coordinates"] for word in words], dtype="f4").reshape(
                -1, AXES
            )
        bases = _array(folder, "bases.npy", len(regions))
    frame = pd.DataFrame(rows, columns=["word", "text", "start", "end", "sense"]).assign(
        document=None, offset=None
    )
    senses = frame.pop("sense").to_numpy(int, copy=True)
    return Labelled(Usages.from_frame(frame), senses, np.full(len(rows), np.nan, "f4"), coordinates, bases)


def load_labelled(folder: StrPath, regions: Regions) -> Labelled:
    """The usages behind the `regions` of a folder."""
    place = Folder(folder)
    if (version := place.header()["format_version"]) < 3:
        return _older_usages(place, regions, version)
    with place.reading("usages.parquet") as path:
        table = pq.read_table(path).combine_chunks()  # or each choice of rows would join them again
        senses, confidence = (np.array(table[name]) for name in LABELS)
    frequencies = dict(zip(*regions.table.select(["word", "frequency"]).to_pydict().values(), strict=True))
    usages = Usages(table.drop_columns(list(LABELS)), Origin(regions.language, frequencies))
    sketches = _array(place, "coordinates.npy", len(table)), _array(place, "bases.npy", len(regions))
    return Labelled(usages, senses.astype(int), confidence, *sketches)
