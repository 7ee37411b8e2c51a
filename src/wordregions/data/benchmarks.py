"""Read benchmarks and word lists. Words come back folded, with `_` read as a space."""

import re
import tarfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import pandas as pd

from wordregions.corpus.words import fold, headword
from wordregions.data.rows import Row, read_lines, read_rows, to_number
from wordregions.errors import InputError
from wordregions.files import StrPath

_MARKED = re.compile(r"(.*?)<b>\s*(\S.*?)\s*</b>(.*)", re.I | re.S)
_COLUMNS = ["word", "text", "start", "end"]
_SCORE_HEADING = re.compile(r"score|sim|rating|relatedness|mean|average|human|gold|value", re.I)
_LABEL_HEADING = re.compile(r"label|rel(ation)?([ _]type)?|type|class|category|gold|pos", re.I)
_WORD_HEADING = re.compile(r"(word|term|w)[ _]?[12ab]", re.I)


def _score(path: StrPath, row: Row, column: int) -> float:
    value = to_number(row.cells[column])
    if value is None:
        raise InputError(f"{path}, line {row.line}: the score {row.cells[column]!r} is not a number")
    return value


def read_similarity(path: StrPath, score_column: int = 2) -> pd.DataFrame:
    """Columns word1, word2, score."""
    rows = read_rows(path, score_column + 1, lambda cells: bool(_SCORE_HEADING.search(cells[score_column])))
    return pd.DataFrame(
        [(headword(row.cells[0]), headword(row.cells[1]), _score(path, row, score_column)) for row in rows],
        columns=["word1", "word2", "score"],
    )


def read_relations(path: StrPath) -> pd.DataFrame:
    """Columns word1, word2, label. Repeated pairs are kept."""

    def is_header(cells: list[str]) -> bool:
        if _WORD_HEADING.fullmatch(cells[2]):
            raise InputError(f"{path}: the columns must be word, word, label; the header has {cells[:3]}")
        return bool(_LABEL_HEADING.fullmatch(cells[2]) or _WORD_HEADING.fullmatch(cells[0]))

    rows = read_rows(path, 3, is_header)
    return pd.DataFrame(
        [(headword(row.cells[0]), headword(row.cells[1]), fold(row.cells[2])) for row in rows],
        columns=["word1", "word2", "label"],
    )


def _marked_span(path: StrPath, row: Row, column: int) -> tuple[str, int, int]:
    match = _MARKED.fullmatch(unicodedata.normalize("NFC", row.cells[column]))
    if not match or "<b>" in match[3].lower():
        raise InputError(f"{path}, line {row.line}: column {column + 1} must mark one word as <b>word</b>")
    before, target, after = match.groups()
    return before + target + after, len(before), len(before) + len(target)


def read_contexts(path: StrPath) -> pd.DataFrame:
    """A file in SCWS's layout, as columns word, text, start and end for sides 1 and 2, and score."""
    rows = read_rows(path, 8, lambda cells: bool(_SCORE_HEADING.search(cells[7])))
    return pd.DataFrame(
        [
            (
                headword(row.cells[1]),
                *_marked_span(path, row, 5),
                headword(row.cells[3]),
                *_marked_span(path, row, 6),
                _score(path, row, 7),
            )
            for row in rows
        ],
        columns=[*(f"{name}{side}" for side in "12" for name in _COLUMNS), "score"],
    )


def occurrences_of(pairs: pd.DataFrame) -> pd.DataFrame:
    """Rows (word, text, start, end): all the first sides, then all the second sides."""
    sides = [pairs[[name + side for name in _COLUMNS]].set_axis(_COLUMNS, axis=1) for side in "12"]
    return pd.concat(sides, ignore_index=True)


def read_word_list(path: StrPath) -> list[str]:
    """Words and phrases, separated by line breaks, commas, semicolons or tabs.

    A frequency list, with a number after each word, gives its first column below the header.
    """
    lines = (line for _, line in read_lines(path) if not line.startswith("#"))
    rows = [[headword(cell.strip().strip('"')) for cell in re.split(r"[,;\t]", line)] for line in lines]
    rows = [cells for row in rows if (cells := list(filter(None, row)))]
    if not rows:
        raise InputError(f"{path}: the word list is empty")
    is_counted = [len(row) > 1 and to_number(row[-1]) is not None for row in rows]
    if any(is_counted) and all(is_counted[1:]):
        return [row[0] for row, counted in zip(rows, is_counted, strict=True) if counted]
    return [word for row in rows for word in row]


def _pair_words(pairs: pd.DataFrame) -> list[str]:
    return [*pairs["word1"], *pairs["word2"]]


def _wic_words(path: StrPath) -> list[str]:
    with zipfile.ZipFile(path) as archive:
        texts = [archive.read(f"{split}/{split}.data.txt").decode() for split in ("train", "dev", "test")]
    return [headword(line.split("\t")[0]) for text in texts for line in text.splitlines()]


def _semeval_words(path: StrPath) -> list[str]:
    with tarfile.open(path) as archive:
        return [
            headword(Path(name).name.split(".")[0]) for name in archive.getnames() if name.endswith(".xml")
        ]


_WORDS: dict[str, Callable[[StrPath], list[str]]] = {
    "similarity": lambda path: _pair_words(read_similarity(path)),
    "simverb": lambda path: _pair_words(read_similarity(path, score_column=3)),
    "relations": lambda path: _pair_words(read_relations(path)),
    "context": lambda path: _pair_words(read_contexts(path)),
    "wic": _wic_words,
    "semeval": _semeval_words,
    "list": read_word_list,
}


def collect_words(files_by_layout: Mapping[str, Sequence[StrPath]], extra: Iterable[str] = ()) -> list[str]:
    """The sorted, distinct words of benchmark files and word lists, and `extra`."""
    words = {
        word for layout, paths in files_by_layout.items() for path in paths for word in _WORDS[layout](path)
    }
    return sorted(words.union(map(headword, extra)) - {""})
