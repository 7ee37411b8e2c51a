"""Find a word, as a user types it, in the table of senses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property

import pyarrow as pa

from wordregions.errors import UnknownWord
from wordregions.queries import Matching, Query, base_form
from wordregions.spelling import fold, headword, plain

_SENSE_KEY = re.compile(r"(.+?) ?#([0-9]{1,9})")


class Index:
    """`table` has a row for each sense, and a word's rows follow one another."""

    def __init__(self, table: pa.Table, language: str, matching: Matching) -> None:
        self.table, self.language, self.matching = table, language, matching
        self._rows: dict[str, range] = {}
        for row, word in enumerate(table["word"].to_pylist()):
            self._rows[word] = range(self._rows[word].start if word in self._rows else row, row + 1)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._find(word) is not None

    def count(self) -> int:
        """The number of senses of all words."""
        return len(self.table)

    def _column(self, name: str, rows: range) -> list:
        return self.table[name].slice(rows.start, len(rows)).to_pylist()

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        """The stored words that have each spelling: `run` for `run/VERB`, `jahre` for `jahr|jahre`."""
        found = defaultdict(list)
        for word in self._rows:
            for spelling in Query.parse(word).spellings:
                found[self.matching.key(spelling, self.language)].append(word)
        return found

    def _stored(self, word: str) -> str | None:
        """Exports write a space as `_`."""
        typed = [
            word,
            *(self.matching.stored(each, self.language) for each in (word, word.replace("_", " "))),
        ]
        if exact := next(filter(self._rows.__contains__, typed), None):
            return exact
        fitting = self._by_spelling.get(self.matching.key(typed[-1], self.language), [])
        return fitting[0] if len(fitting) == 1 else None

    def _find(self, key: str) -> tuple[str, range] | None:
        """The stored word, and the rows of the senses that `key` names."""
        if (match := _SENSE_KEY.fullmatch(plain(key))) and fold(key) not in self._rows:
            word = self._stored(match[1])
            if word and int(match[2]) in (ids := self._column("id", self._rows[word])):
                return word, self._rows[word][ids.index(int(match[2])) :][:1]
            return None
        return (word, self._rows[word]) if (word := self._stored(key)) else None

    def _locate(self, key: str) -> tuple[str, range]:
        if isinstance(key, str) and (found := self._find(key)):
            return found
        word = match[1] if (match := _SENSE_KEY.fullmatch(plain(str(key)))) else str(key)
        if match and word in self:
            raise UnknownWord(key, [f"{self.headword(word)}#{number}" for number in self.ids(word)])
        spellings = defaultdict[str, list[str]](list)
        for spelling, words in self._by_spelling.items():
            spellings[spelling.lower()] += words
        near = get_close_matches(headword(base_form(word)), spellings, n=5, cutoff=0.7)
        raise UnknownWord(key, list(dict.fromkeys(each for spelling in near for each in spellings[spelling])))

    def headword(self, word: str) -> str:
        """The form under which `word` is stored. The error for an unknown word has near spellings."""
        return self._locate(word)[0]

    def key(self, word: str) -> str:
        """As `headword`, followed by the sense's id if `word` names one."""
        stored = self.headword(word)
        return stored if self._stored(word) else f"{stored}#{self.ids(word)[0]}"

    def ids(self, word: str) -> list[int]:
        return self._column("id", self._locate(word)[1])
