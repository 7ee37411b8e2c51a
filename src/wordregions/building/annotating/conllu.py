"""Write a whole corpus as CoNLL-U, with each usage's sense in the MISC column of its words."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import count, groupby
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from wordregions.corpus.documents import Token
from wordregions.corpus.formats.annotated.conllu import Word, read_words
from wordregions.corpus.formats.detection import format_of
from wordregions.corpus.formats.source import Source
from wordregions.corpus.reading import Reading
from wordregions.corpus.search.corpus import Corpus
from wordregions.corpus.sentences import read_sentences
from wordregions.corpus.text.segmenters import with_the_rest
from wordregions.corpus.text.splitting import offset_in_document
from wordregions.queries import Query
from wordregions.spelling import fold

KEYS = "WordSense", "WordSenseConfidence", "WordSenseKey"
_RESERVED = re.compile(r"[%|,=]")


class _Mark(NamedTuple):
    offset: int
    form: str
    word: str
    sense: int
    confidence: float | None
    key: str | None


class _Marks:
    """The labels by their place in the corpus. SQLite keeps them in a temporary file."""

    def __init__(
        self, database: sqlite3.Connection, tables: Iterable[pa.Table], keys: Mapping[tuple, str]
    ) -> None:
        self.database = database
        database.execute("CREATE TABLE marks (document, start, form, word, sense, confidence, key)")
        for table in tables:
            columns = [*table.select(["document", *_Mark._fields[:-1]]).to_pydict().values()]
            columns.append(
                [
                    keys.get(sense)
                    for sense in zip(*table.select(["word", "sense"]).to_pydict().values(), strict=True)
                ]
            )
            database.executemany("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?)", zip(*columns, strict=True))
        database.execute("CREATE INDEX places ON marks (document, start)")

    def between(self, document: str, first: int, last: int) -> list[_Mark]:
        query = "SELECT * FROM marks WHERE document = ? AND start BETWEEN ? AND ? ORDER BY start, rowid"
        return [_Mark(*row[1:]) for row in self.database.execute(query, (document, first, last))]


def _escaped(text: str) -> str:
    return _RESERVED.sub(lambda sign: f"%{ord(sign[0]):X}", text).replace(" ", "_")


def _with_marks(misc: str, marks: Sequence[_Mark]) -> str:
    """A word may be in several usages, as `drink` is in `soft drink`. Its earlier annotation gives way."""
    if not marks:
        return misc
    words = (_escaped(each.word) for each in marks)
    parts = [part for part in misc.split("|") if part not in ("_", "") and part.partition("=")[0] not in KEYS]
    parts.append(
        f"{KEYS[0]}=" + ",".join(f"{word}#{each.sense}" for word, each in zip(words, marks, strict=True))
    )
    if marks[0].confidence is not None:
        parts.append(f"{KEYS[1]}=" + ",".join(f"{each.confidence or 0:.2f}" for each in marks))
    if any(each.key for each in marks):
        parts.append(f"{KEYS[2]}=" + ",".join(_escaped(each.key or "_") for each in marks))
    return "|".join(parts)


def _covered(words: Sequence[Word], mark: _Mark) -> list[Word]:
    """Of the words inside one written token, such as `del` or `bank's`, only the one that was sought."""
    inside = [word for word in words if word.start < mark.offset + len(mark.form) and mark.offset < word.end]
    sought = set(map(fold, [mark.form, *Query.parse(mark.word).spellings]))
    named = [word for word in inside if {fold(word.form), fold(word.lemma)} & sought]
    return named[:1] if named and len({word.start for word in inside}) == 1 else inside


def _own_lines(source: Source, name: str, marks: _Marks) -> Iterator[str]:
    lines, last = source.lines(), ""
    for document, words in read_words(source):
        by_line = defaultdict(list)
        for mark in marks.between(f"{name}:{document}", words[0].start, words[-1].end - 1):
            for word in _covered(words, mark):
                by_line[word.line].append(mark)
        for number, last in lines:
            if by_line[number]:
                if (column := words[0].misc) is None:
                    raise source.error(
                        number, "its `global.columns` has no MISC, in which the sense would go"
                    )
                cells = last.split("\t")
                cells[column] = _with_marks(cells[column].rstrip(), by_line[number])
                last = "\t".join(cells)
            yield last
            if number == words[-1].line:
                break
    for _, last in lines:
        yield last
    if last.strip():
        yield ""  # a blank line ends each sentence


def _one_line(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return " ".join(text.replace("\t", " ").splitlines()).encode(errors="replace").decode()


def _token_lines(sentence: dict, document: str, language: str, marks: _Marks) -> list[str]:
    """A corpus that has tokens of its own keeps them, with their lemmas, and their tags as XPOS."""
    text, anchors = sentence["text"], sentence["anchors"]
    own = {(token[0], token[1]): Token(*token) for token in reversed(json.loads(sentence["tokens"] or "[]"))}
    tokens = with_the_rest(text, sorted(own.values()), language)
    backward = [anchors[place ^ 1] for place in range(len(anchors))]  # from the document to the sentence
    found = marks.between(document, anchors[1], offset_in_document(anchors, len(text) - 1))
    starts, lines = [offset_in_document(backward, mark.offset) for mark in found], []
    for number, (start, end, lemma, tag, *_) in enumerate(tokens, 1):
        on_it = [
            mark for at, mark in zip(starts, found, strict=True) if at < end and start < at + len(mark.form)
        ]
        misc = _with_marks("SpaceAfter=No" if text[end : end + 1].strip() else "_", on_it)
        cells = [str(number), text[start:end], lemma or "_", "_", tag or "_", "_", "_", "_", "_", misc]
        lines.append("\t".join(map(_one_line, cells)))
    return lines


def _tokenised(sentences: Iterable[dict], language: str, marks: _Marks, ids: Iterator[int]) -> Iterator[str]:
    last, shown = "", dict[str, object]()
    for sentence in sentences:
        document = f"{sentence['file']}:{sentence['number']}"
        if not (lines := _token_lines(sentence, document, language, marks)):
            continue
        if document != last:
            last, shown = document, {}
            yield f"# newdoc id = {_one_line(document)}"
        for key, value in json.loads(sentence["metadata"]).items():
            if shown.get(key) != value:
                shown[key] = value
                yield f"# meta::{_one_line(key).replace('=', '_')} = {_one_line(value)}"
        yield from (f"# sent_id = {next(ids)}", f"# text = {_one_line(sentence['text'])}", *lines, "")


def write(
    tables: Iterable[pa.Table],
    corpus: Corpus,
    files: dict[str, str],
    reading: Reading,
    keys: Mapping[tuple, str],
    out: Path,
) -> None:
    """`files` has the name by which usages call each path, and `keys` are by word and sense."""
    paths, ids = {name: Path(path) for path, name in files.items()}, count(1)
    sentences = (row for batch in read_sentences(corpus.file) for row in batch.to_pylist())
    with closing(sqlite3.connect("")) as database, out.open("w", encoding="utf-8", newline="") as stream:
        marks = _Marks(database, tables, keys)
        for name, own in groupby(sentences, lambda sentence: sentence["file"]):
            source = Source(paths[name], reading.text_field, reading.encoding)
            if (format_of(source) if reading.format == "auto" else reading.format) == "conllu":
                lines = _own_lines(source, name, marks)
            else:
                lines = _tokenised(own, corpus.language, marks, ids)
            stream.writelines(f"{line}\n" for line in lines)
