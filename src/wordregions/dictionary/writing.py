"""Write a model's entries in one of the formats."""

import logging
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal

from wordregions.dictionary import dmlex, markdown, tei
from wordregions.dictionary.entries import Entry, entry_of
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.inventory.inventory import Inventory, as_inventory
from wordregions.inventory.wordnet import fetch
from wordregions.model.lexicon import Lexicon
from wordregions.outputs import check_output, writing
from wordregions.progress import progress

# By the format and the file's ending. Without a file, a format has the first.
WRITERS: dict[str, dict[str, Callable[[Sequence[Entry]], str]]] = {
    "markdown": dict.fromkeys([".md", ".markdown", ".txt"], markdown.as_markdown),
    "dmlex": {".json": dmlex.as_json, ".xml": dmlex.as_xml},
    "tei": dict.fromkeys([".xml", ".tei"], tei.as_tei),
}

Suggest = Inventory | StrPath | Literal[False] | None

log = logging.getLogger(__name__)


def _writer(format: str | None, out: StrPath | None) -> Callable[[Sequence[Entry]], str]:
    if format is not None and str(format).lower() not in WRITERS:
        raise InputError(f"the format {format!r} is not one of {', '.join(WRITERS)}")
    formats = [format.lower()] if format else list(WRITERS)
    if out is None:
        return next(iter(WRITERS[formats[0]].values()))
    suffix = Path(out).suffix.lower()
    fitting = [name for name in formats if suffix in WRITERS[name]]
    if len(fitting) > 1:
        raise InputError(f"{out} could be {' or '.join(fitting)}; give the format")
    if not fitting:
        endings = dict.fromkeys(ending for name in formats for ending in WRITERS[name])
        raise InputError(f"{out}: the name must end in one of {', '.join(endings)}")
    return WRITERS[fitting[0]][suffix]


def _dictionary(lexicon: Lexicon, words: Sequence[str], suggest: Suggest) -> Inventory | None:
    """By default WordNet, for English senses that were found without an inventory."""
    if suggest is not None:
        return as_inventory(suggest) if suggest else None
    method, senses = lexicon.method, [sense for word in words for sense in lexicon.regions[word]]
    is_wanted = not any(sense.key for sense in senses) and not all(sense.definition for sense in senses)
    if not (is_wanted and method.language == "en" and method.signer and method.encoder.revision):
        return None
    try:
        fetch()
    except InputError as error:
        log.warning("No definitions are suggested. %s", error)
        return None
    return Inventory.wordnet()


def write_entries(
    lexicon: Lexicon,
    words: str | Iterable[str] | None,
    format: str | None,
    out: StrPath | None,
    suggest: Suggest,
) -> str:
    """As `SenseModel.entry`."""
    write, regions = _writer(format, out), lexicon.regions
    asked = list(regions if words is None else [words] if isinstance(words, str) else words)
    if not (stored := list(dict.fromkeys(map(regions.key, asked)))):
        raise InputError("the word list is empty")
    if out is not None:
        check_output(out, lexicon.origin.sources)
    dictionary = _dictionary(lexicon, stored, suggest)
    text = write(
        [entry_of(lexicon, word, dictionary) for word in progress(stored, "Writing entries", len(stored))]
    )
    if out is not None:
        with writing(out, lexicon.origin.sources) as draft:
            draft.write_text(text, encoding="utf-8")
    return text
