"""Find where words stand in a text, as a reader would."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

import pyarrow as pa

from wordregions.corpus.documents import Token
from wordregions.corpus.search.forms import holding
from wordregions.corpus.search.spellings import Keyed, Match, Spellings, single_matches
from wordregions.corpus.text.segmenters import segmenter
from wordregions.corpus.text.tokens import token_pattern
from wordregions.queries import WILDCARD, Matching, Query
from wordregions.spelling import DOTLESS_I, as_capitals_tell

_FEW_WORDS = 50  # up to this many, looking for each as a substring is quicker than cutting tokens
_REMEMBERED = 2**17  # forms


def _opening(spelling: str) -> str:
    """Letters that the first token of a match must hold. A wildcard at the start does not count."""
    return "".join(takewhile(str.isalnum, spelling.lstrip(WILDCARD)))


class FormMatcher:
    """Finds words by how they are written."""

    def __init__(self, queries: Mapping[str, Query], language: str, matching: Matching) -> None:
        self._language, self._matching, self._segment = language, matching, segmenter(language)
        spelt = [(word, spelling) for word, query in queries.items() for spelling in query.spellings]
        pairs = [(word, matching.key(spelling, language)) for word, spelling in spelt]
        # In capitals, Straße is STRASSE and λόγος is ΛΟΓΟΣ. No other key has capitals, so none is mistaken.
        in_capitals = [
            (word, self._in_capitals(key))
            for word, key in pairs
            if not matching.case_sensitive and as_capitals_tell(key) != key
        ]
        self._spellings = Spellings(pairs + in_capitals, any_cuts=bool(self._segment))
        self._needs_capitals, self._keys = bool(in_capitals), lru_cache(_REMEMBERED)(self._keys_of)
        parts = (as_capitals_tell(spelling, language).replace(WILDCARD, " ").split() for _, spelling in spelt)
        self._clues = [max(each, key=len, default="") for each in parts]
        self._openings = {_opening(as_capitals_tell(spelling, language)) for _, spelling in spelt}
        self._words = lru_cache(_REMEMBERED)(self._words_of)

    def _in_capitals(self, form: str) -> str:
        return as_capitals_tell(form, self._language).upper()

    def _keys_of(self, form: str) -> tuple[str, ...]:
        key = self._matching.key(form, self._language)
        return (key, self._in_capitals(form)) if self._needs_capitals and form.isupper() else (key,)

    def _words_of(self, form: str) -> tuple[str, ...]:
        return tuple(word for key in self._keys_of(form) for word in self._spellings.words_spelt(key))

    def telling(self, forms: pa.Array) -> list[str]:
        """Those of the `forms` with which a match can start."""
        if self._language not in DOTLESS_I:
            forms = holding(forms, self._openings)
        return [form for form in forms.to_pylist() if any(map(self._spellings.starts_with, self._keys(form)))]

    def _tokens(self, text: str) -> Iterator[Keyed]:
        if self._segment:
            keyed = ((start, end, self._keys(text[start:end])) for start, end in self._segment(text))
            return (token for token in keyed if token[2][0])  # a segmenter also gives unseen characters
        return (
            (token.start(), token.end(), self._keys(token[0])) for token in token_pattern(text).finditer(text)
        )

    def find(self, text: str) -> Iterable[Match]:
        if len(self._clues) <= _FEW_WORDS:
            folded = as_capitals_tell(text, self._language)
            if not any(map(folded.__contains__, self._clues)):
                return ()
        if self._segment or not self._spellings.are_single_tokens:
            return self._spellings.find(text, self._tokens(text))
        forms = token_pattern(text).findall(text)
        return single_matches(text, forms, list(map(self._words, forms)))


def _longest_only(matches: Iterable[Match]) -> Iterator[Match]:
    """`carbon|carbon sink` stands once in "a carbon sink"."""
    ends: dict[str, int] = {}
    for match in sorted(matches, key=lambda match: (match.start, -match.end)):
        if match.end > ends.get(match.word, 0):
            ends[match.word] = match.end
            yield match


class Matcher:
    """Finds whole words and phrases, which `Query` describes. Spans index the text as given."""

    def __init__(self, words: Iterable[str], language: str = "en", matching: Matching | None = None) -> None:
        matching = matching or Matching()
        queries = {stored: Query.parse(stored) for stored in (matching.stored(w, language) for w in words)}
        by_lemma = {word: query for word, query in queries.items() if matching.by_lemma(query)}
        by_form = {word: query for word, query in queries.items() if word not in by_lemma}
        self._by_form = FormMatcher(by_form, language, matching) if by_form else None
        self._by_lemma = None
        if by_lemma:
            from wordregions.corpus.search.by_lemma import LemmaMatcher  # a look-up needs no lemmatiser

            self._by_lemma = LemmaMatcher(by_lemma, language, matching)

    @property
    def reads_annotation(self) -> bool:
        return self._by_lemma is not None

    def telling(self, forms: pa.Array) -> list[str]:
        """Some of a text's `forms`. Without annotation, a sentence that has none of them holds no match."""
        return [form for each in (self._by_form, self._by_lemma) if each for form in each.telling(forms)]

    def find(self, text: str, annotation: Sequence[Token] = ()) -> Iterable[Match]:
        """In the text's order. A phrase and the words inside it are all found.

        Lemmas and parts of speech come from the `annotation`, as far as it has them.
        """
        found = list(self._by_form.find(text)) if self._by_form else []
        if self._by_lemma:
            found += self._by_lemma.find(text, annotation)
        return _longest_only(found) if len(found) > 1 else found
