"""A dictionary's senses, by word."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from wordregions.errors import InputError
from wordregions.files import StrPath, check_encoding
from wordregions.inventory import wordnet
from wordregions.inventory.listed import Example, Listed, universal_tag
from wordregions.inventory.rows import Row, gather
from wordregions.queries import Query, base_form
from wordregions.spelling import headword
from wordregions.usages import as_label

if TYPE_CHECKING:
    import pandas as pd

WORDNET = "wordnet"  # in place of a file's name
_COLUMNS = ["word", "sense", "definition", "example", "pos", "label", "parent", "synonyms", "start", "end"]


class Inventory:
    """The senses that a dictionary lists, each with a key, and with a definition, examples or both.

    `read`, `from_frame` and `wordnet` make one.
    """

    def __init__(self, senses: Mapping[str, Sequence[Listed]], has_wordnet: bool = False) -> None:
        self.own, self.has_wordnet = senses, has_wordnet  # WordNet serves the other words, one by one

    @classmethod
    def _of_rows(cls, rows: Iterable[Row], place: object) -> "Inventory":
        if not (senses := gather(rows)):
            raise InputError(f"{place} lists no senses")
        return cls(senses)

    @classmethod
    def read(cls, path: StrPath, encoding: str = "utf-8") -> "Inventory":
        """From CSV, XLSX or JSON with the columns of `from_frame`, from DMLex or from TEI Lex-0."""
        from wordregions.corpus.formats.source import Source
        from wordregions.inventory.files import read_rows

        source = Source(
            Path(path).expanduser(), encoding=check_encoding(encoding), encoding_key="words.encoding"
        )
        return cls._of_rows(read_rows(source), path)

    @classmethod
    def from_frame(cls, frame: "pd.DataFrame") -> "Inventory":
        """From a row for each sense or example: `word`, `sense` (your key), `definition` and `example`.

        `pos`, a usage `label`, the key of a subsense's `parent`, `synonyms`, and the `start` and `end` of the
        headword in the example are optional.
        """
        from wordregions.inventory.tables import check_headings, rows_of

        check_headings(headings := list(map(str, getattr(frame, "columns", []))), "the frame")
        records = []
        for index, *values in frame.itertuples(name=None):
            cells = [
                (heading, each if isinstance(each, str) else as_label(each))
                for heading, value in zip(headings, values, strict=True)
                for each in (value if isinstance(value, list | tuple) else [value])
            ]
            records.append((f"row {index}", cells))
        return cls._of_rows(rows_of(records), "the frame")

    @classmethod
    def wordnet(cls) -> "Inventory":
        """Princeton's WordNet 3.0 of English, with its sense keys. It is downloaded at its first use."""
        return cls({}, has_wordnet=True)

    @property
    def words(self) -> list[str]:
        """The headwords."""
        own = [senses[0].word for senses in self.own.values()]
        return list(dict.fromkeys(own + (wordnet.words() if self.has_wordnet else [])))

    def check_language(self, language: str) -> None:
        if self.has_wordnet and language != "en":
            raise InputError(f"WordNet is English; for the language {language!r}, give a file of senses")

    def _listings(self, word: str) -> Iterator[Sequence[Listed]]:
        spellings = list(map(headword, [base_form(word), *Query.parse(word).spellings]))
        yield from (self.own.get(spelling, ()) for spelling in spellings)
        yield from map(wordnet.senses_of, spellings * self.has_wordnet)

    def senses_of(self, word: str) -> list[Listed]:
        """For `run/VERB`, the senses that are listed as another part of speech are left out."""
        tag = Query.parse(word).pos
        for found in self._listings(word):
            if fitting := [each for each in found if not tag or universal_tag(each.pos) in ("", tag)]:
                keys = {each.key for each in fitting}
                return [each if each.parent in keys else replace(each, parent="") for each in fitting]
        return []

    def to_frame(self, words: Iterable[str] | None = None) -> "pd.DataFrame":
        """As `from_frame` takes it, for these `words` or for all."""
        import pandas as pd

        asked = self.words if words is None else [words] if isinstance(words, str) else words
        rows = [
            (
                each.word,
                each.key,
                each.definition,
                text,
                each.pos,
                each.label,
                each.parent,
                ", ".join(each.synonyms),
                start,
                end,
            )
            for word in asked
            for each in self.senses_of(word)
            for text, start, end in each.examples or [Example("")]
        ]
        return pd.DataFrame(rows, columns=_COLUMNS).astype({"start": "Int64", "end": "Int64"})

    def __repr__(self) -> str:
        own = f"{sum(map(len, self.own.values())):,} senses of {len(self.own):,} words"
        return "Inventory: " + ", and ".join([own] * bool(self.own) + ["WordNet 3.0"] * self.has_wordnet)


def as_inventory(given: Inventory | StrPath | list[str], encoding: str = "utf-8") -> Inventory:
    """In a list, the first that has a word gives its senses, and WordNet comes last."""
    if isinstance(given, Inventory):
        return given
    if isinstance(given, list):
        parts = [as_inventory(each, encoding) for each in reversed(given)]
        own = {word: senses for part in parts for word, senses in part.own.items()}
        return Inventory(own, any(part.has_wordnet for part in parts))
    if not isinstance(given, StrPath):
        raise InputError(f"expected an Inventory, a file's path or 'wordnet', not {type(given).__name__}")
    is_wordnet = isinstance(given, str) and given.lower() == WORDNET
    return Inventory.wordnet() if is_wordnet else Inventory.read(given, encoding)
