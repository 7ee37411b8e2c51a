"""Turn the arguments of a build into a checked config."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from wordregions.config import Config, validate
from wordregions.corpus.own_files import WRITTEN, without_outputs
from wordregions.corpus.paths import corpus_files
from wordregions.corpus.text.segmenters import check_language
from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import choose_encoder
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.induction.recipe import ABLATED, recipe_for

TOP = 100  # words, if none are given
MAX_OCCURRENCES, TOP_OCCURRENCES = 5000, 100  # of a word that the user names, and of one among the `top`
_FIXED = {"run": "build", "regions": "best", "score": False, "work_dir": ".", "results_dir": "results"}

log = logging.getLogger(__name__)


def merged(values: Mapping, *changes: Mapping) -> dict:
    """A copy of `values` with the keys of each of `changes` in turn, section by section."""
    result = dict(values)
    for key, value in (item for each in changes for item in each.items()):
        is_section = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = merged(result[key], value) if is_section else value
    return result


def _without_none(values: Mapping) -> dict:
    given = {key: value for key, value in values.items() if value is not None}
    return {
        key: _without_none(value) if isinstance(value, Mapping) else value for key, value in given.items()
    }


def list_corpus(corpus: Sequence[StrPath], own: Sequence[Path]) -> list[Path]:
    """The corpus's files. The build's `own` files and folders may lie among them, and are left out."""
    found: dict[Path, Path] = {}
    for source in corpus:
        place = Path(source).expanduser().resolve()
        others = [path.resolve() for path in own if path.resolve() not in place.parents]
        for file in corpus_files(source):
            holder = next(filter(file.resolve().is_relative_to, others), None)
            if not holder:
                found[file.resolve()] = file.absolute()
            elif holder.is_dir() and not WRITTEN.match(file.resolve().relative_to(holder).as_posix()):
                log.warning(
                    "%s is not read, as it lies in a folder of the build; name it to have it read", file
                )
    if not found:
        raise InputError("the corpus has no files, apart from the word list and what the build writes")
    return without_outputs(list(found.values()))


def make_config(given: Mapping, extra: Mapping, granularity: str) -> tuple[Config, EncoderSettings]:
    """The defaults, then the `extra` keys, then the `given` ones that are not None. Fetches the model."""
    recipe = {key: value for key, value in vars(recipe_for(granularity)).items() if key not in ABLATED}
    defaults: dict[str, Any] = {
        "max_occurrences": MAX_OCCURRENCES,
        "corpus": {"min_words": None},
        "best": {"recipe": recipe},
    }
    chosen = merged(extra, _without_none(given))
    if "max_occurrences" not in chosen:
        defaults["words"] = {"top_occurrences": TOP_OCCURRENCES}
    values = merged(defaults, chosen)
    if isinstance(values["encoder"], dict) and "layers" in values["encoder"]:
        layers = values["encoder"]["layers"]  # `layer` serves the paper's methods alone
        values["encoder"]["layer"] = layers[0] if isinstance(layers, list) and layers else layers
    asked = validate(values | _FIXED | {"score": True})
    language, words = check_language(asked.corpus.language), asked.words
    encoder: dict[str, Any] = asked.encoder.model_dump(
        exclude_unset=True, exclude={"name", "model", "layer", "device"}
    )
    pinned = choose_encoder(values["encoder"].get("model"), language, **encoder)
    table = asked.corpus.metadata
    settled = {
        "corpus": {"language": language, "metadata": table and str(Path(table).absolute())},
        "words": {
            "top": words.top or (None if words.extra or words.files or words.benchmarks else TOP),
            "files": [str(Path(path).absolute()) for path in words.files],
        },
        "encoder": {"model": pinned.model, "revision": pinned.revision, "layers": list(pinned.layers)}
        | {"layer": max(pinned.layers)},
        "data_dir": asked.data_dir and str(Path(asked.data_dir).absolute()),
    }
    # Asking for a background of some size is asking for one from the corpus.
    source = "corpus" if asked.best.background.model_fields_set else "encoder"
    return validate(merged({"best": {"background": {"source": source}}}, values, settled, _FIXED)), pinned
