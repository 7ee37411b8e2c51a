"""Read corrections from a concordance in which the user has changed the column `sense`."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.tables.rows import read_tables
from wordregions.corpus.numbers import as_number
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.induction.vectors import NOISE
from wordregions.model.corrections.correction import Correction, file_stamp, id_from
from wordregions.model.corrections.steps import anchor
from wordregions.model.lexicon import Lexicon
from wordregions.model.word_senses import WordSenses

_COLUMNS = ("id", "word", "sense", "sense_name", "confidence", "key")
_NUMBER = re.compile(r"(?:.*#)? *(-?[0-9]{1,9})(?:[.,]0+)?")
_NEW = re.compile(r"new\b[: ]*(.*)", re.I)
_GUARD = re.compile(r"^'(?=[=+@-])")  # which keeps a spreadsheet from computing a cell

log = logging.getLogger(__name__)


class _Line(NamedTuple):
    place: str
    usage: str
    word: str
    sense: str
    name: str  # of the sense that it had when the file was written
    confidence: str
    key: str


def _names(headings: Sequence[str]) -> list[str]:
    return [re.sub(r"[ _]+", "_", heading.strip().lower()) for heading in headings]


def _lines(path: Path) -> Iterator[_Line]:
    # The cells that count are ids and numbers, so a spreadsheet's own code page does no harm.
    tables = read_tables(Source(path, encoding="cp1252"), lambda cells: {"id", "sense"} <= set(_names(cells)))
    has_header = False
    for table in tables:
        if not table.header:
            if table.sheet:
                log.warning("The sheet %s has no columns `id` and `sense`, and is not read.", table.sheet)
            continue
        has_header, names = True, _names(table.headings)
        for row in table.rows_below(table.header.line):
            cells = dict(reversed(list(zip(names, row.cells, strict=False))))
            values = [_GUARD.sub("", " ".join(cells.get(name, "").split())) for name in _COLUMNS]
            if row.is_filled:
                yield _Line(f"{path}, {table.sheet} row {row.line}".replace("  row", " row"), *values)
    if not has_header:
        raise InputError(f"{path} has no columns `id` and `sense`; write it with `concordance --out`")


def _wanted(line: _Line, names: dict[int, str], keys: dict[str, int]) -> int | str:
    """A sense's id, or the name of a new sense. A number is an id, even where keys are numbers."""
    if number := _NUMBER.fullmatch(line.sense):
        return int(number[1])
    named = [sense for sense, name in names.items() if name and name.casefold() == line.sense.casefold()]
    if len(named) == 1:
        return named[0]
    if line.sense.casefold() in keys:
        return keys[line.sense.casefold()]
    if new := _NEW.fullmatch(line.sense):
        return new[1]
    raise InputError(
        f"{line.place}: `sense` must be a sense's id or name, -1 or `new NAME`, not {line.sense!r}"
    )


def _as_written(
    word: WordSenses, lines: dict[int, _Line], wanted: dict[int, int | str]
) -> dict[int, int | str]:
    """Each row's sense when the file was written. The model may have been corrected or rebuilt since."""
    senses = word.summary.senses.to_pylist()
    if all(abs(as_number(line.confidence) - word.confidence[row]) < 1e-5 for row, line in lines.items()):
        return {row: int(word.labels[row]) for row in lines}
    votes = defaultdict[str, Counter](Counter)
    for row, line in lines.items():
        votes[line.name][wanted[row]] += 1
    by_name = {name: counts.most_common(1)[0][0] for name, counts in votes.items()}
    current = {sense["name"]: sense["id"] for sense in senses}
    if sum(current.get(name, sense) != sense for name, sense in by_name.items()) < 2:  # else the ids differ
        by_name |= current
    unclear = {"", *(name for name, count in Counter(each["name"] for each in senses).items() if count > 1)}
    return {
        row: int(word.labels[row]) if line.name in unclear else by_name[line.name]
        for row, line in lines.items()
    }


def _corrections_of(word: WordSenses, listed: Sequence[_Line]) -> Iterator[tuple[str, Correction]]:
    names = {sense["id"]: sense["name"] for sense in word.summary.senses.to_pylist()}
    rows, lines = (
        {str(usage): row for row, usage in enumerate(word.usages.table["id"].to_pylist())},
        dict[int, _Line](),
    )
    for line in listed:
        if line.usage not in rows:
            raise InputError(f"{line.place}: {word.word!r} has no usage with the id {line.usage!r}")
        if lines.setdefault(rows[line.usage], line).sense != line.sense:
            raise InputError(
                f"{line.place} has another sense than {lines[rows[line.usage]].place}, for one usage"
            )
    keys = {each["key"].casefold(): each["id"] for each in word.summary.senses.to_pylist() if each["key"]}
    wanted = {row: _wanted(line, names, keys) for row, line in lines.items()}
    written = _as_written(word, lines, wanted)
    if rekeyed := [
        line
        for row, line in lines.items()
        if keys.get(line.key.casefold(), written[row]) != written[row] == wanted[row] == word.labels[row]
    ]:
        log.warning("%s has another key, but only the column `sense` is read; change that.", rekeyed[0].place)
    moving, staying = defaultdict[int | str, list[int]](list), defaultdict[int | str, list[int]](list)
    for row, sense in wanted.items():
        (staying if sense == written[row] and isinstance(sense, int) else moving)[sense].append(row)
    if stale := sum(word.labels[row] != sense for sense, own in staying.items() for row in own):
        log.warning(
            "%d lines of %s have changed in the model but not in the file, and stay.", stale, word.word
        )
    for sense, own in moving.items():
        usages = tuple(sorted(lines[row].usage for row in own))
        if isinstance(sense, str):
            correction = Correction(word.word, "new", name=sense, usage=usages)
        elif sense != NOISE and staying[sense]:  # those lines tell which sense is meant
            anchors = (anchor(word, np.array(staying[sense])),)
            correction = Correction(word.word, "move", (sense,), usage=usages, anchors=anchors, shares=(1.0,))
        else:
            correction = Correction(word.word, "move", (sense,), usage=usages)
        yield lines[own[0]].place, correction


def read_sheet(path: StrPath, lexicon: Lexicon) -> dict[str, Correction]:
    """Each correction, under the name of its first row. A file that was applied before gives none."""
    file, by_word = Path(path).expanduser(), defaultdict(list)
    if not file.is_file():
        raise InputError(f"{path} cannot be read: there is no such file")
    for line in _lines(file):
        if not line.usage:
            raise InputError(f"{line.place} has no `id`")
        by_word[lexicon.regions.headword(line.word) if line.word else lexicon.word_of(line.usage)].append(
            line
        )
    corrections = {}
    for word, lines in by_word.items():
        # Without the names, only the file itself tells it from a later one that asks for the same.
        stamp = "" if any(line.name for line in lines) else file_stamp(file)
        sheet = id_from(stamp, sorted((line.usage, line.sense, line.name) for line in lines))
        if any(each.id.startswith(sheet) for each in lexicon.corrections):
            log.info("The lines of %s in %s were applied before.", word, path)
            continue
        for number, (place, correction) in enumerate(_corrections_of(lexicon[word], lines), 1):
            corrections[place] = replace(correction, id=f"{sheet}-{number}")
    return corrections
