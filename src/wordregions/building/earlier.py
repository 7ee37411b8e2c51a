"""What a build takes over from the model that is in its folder."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wordregions.building.settings import MAX_OCCURRENCES
from wordregions.errors import InputError, some_of
from wordregions.model.corrections.rebuild import inherit
from wordregions.model.estimator import SenseModel
from wordregions.model.joining import joined
from wordregions.model.lexicon import Lexicon
from wordregions.model.storage.folder import Folder
from wordregions.model.storage.reading import read
from wordregions.model.storage.sharing import salvaged
from wordregions.model.storage.writing import write
from wordregions.usages import Usages

log = logging.getLogger(__name__)


def earlier_model(out: Path) -> Lexicon | None:
    with suppress(InputError):  # there is none, or `save_over` will say what is wrong with it
        return read(out / "regions")
    return None


def settings_to_keep(earlier: Lexicon, asked: Collection[str], language: str | None) -> dict[str, Any]:
    """Keys of the config, where words are added to a folder or only some of its words are built again."""
    method, regions = earlier.method, earlier.regions
    if language not in (None, method.language):
        return {}
    if not asked or set(regions) <= {regions.headword(word) for word in asked if word in regions}:
        return {}
    sampled = earlier.table.group_by(["word", "frequency"]).aggregate([("size", "sum")])
    sampled = sampled.filter(pc.field("size_sum") < pc.field("frequency"))
    kept: dict[str, Any] = {
        "best": {"preset": method.arguments.preset},
        "corpus": {"language": method.language},
        "encoder": {"model": method.encoder.model, "precision": method.encoder.precision}
        if method.encoder.revision
        else {},
        "words": {"lemmas": method.matching.lemmas, "case_sensitive": method.matching.case_sensitive},
    }
    largest = max(sampled["size_sum"].to_pylist(), default=0)
    return kept | {"max_occurrences": largest} if largest > MAX_OCCURRENCES else kept


def _with_other_words(lexicon: Lexicon, earlier: Lexicon, model: SenseModel) -> Lexicon:
    """Words that were found in another way are found again, in the lines that they have."""
    words = sorted(set(earlier.words) - set(lexicon.words))
    log.info("Kept from the earlier build: %s. To drop them, add --replace.", some_of(words, 8))
    if not lexicon.method.is_like(earlier.method):
        log.warning("They had another encoder, language or space, so their senses are found again.")
        table = earlier.usages.table
        lines = Usages(table.filter(pc.is_in(table["word"], pa.array(words))), earlier.origin)
        absent = [word for word in words if word not in lines.rows]
        again = replace(model, inventory=earlier.inventory())._find_senses(lines, None, absent)
        if not lexicon.method.is_like(again.method):
            raise InputError(
                f"{some_of(words, 8)} cannot be kept with these settings; ask for them too, or add --replace"
            )
        earlier = inherit(again, earlier)
    return joined(lexicon, earlier, words)


def save_over(lexicon: Lexicon, folder: Folder, model: SenseModel, keeps_words: bool) -> Lexicon:
    """Save what `model` has found, with the folder's ids, corrections and other words."""
    with folder.locked():  # or an edit made meanwhile would be lost
        if folder.has_model():
            try:
                earlier = read(folder.path)
            except InputError as damage:
                lexicon = salvaged(lexicon, folder, damage)
            else:
                kept = set(earlier.words) - set(lexicon.words) if keeps_words else set()
                others = [each for each in earlier.corrections if each.word not in kept]
                lexicon = inherit(lexicon, replace(earlier, corrections=others))
                lexicon = _with_other_words(lexicon, earlier, model) if kept else lexicon
        write(lexicon, folder.path)
    return lexicon
