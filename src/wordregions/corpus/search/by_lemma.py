"""Find words by their lemmas and parts of speech."""

import logging
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

import pyarrow as pa
import regex

from wordregions.corpus.documents import Token
from wordregions.corpus.lemmas.lemmatisers import Lemmatiser, Reading, lemmatiser_for
from wordregions.corpus.lemmas.respelling import lemma_key, respelt
from wordregions.corpus.lemmas.tag_sets import UNKNOWN, parts_of_speech, tag_set_of
from wordregions.corpus.search.forms import holding
from wordregions.corpus.search.spellings import Keyed, Match, Spellings, single_matches
from wordregions.corpus.text.segmenters import segmenter, with_the_rest
from wordregions.corpus.text.segmenters import tokens as forms_in
from wordregions.corpus.text.tokens import TOKEN, WORD_CHARACTER
from wordregions.errors import InputError
from wordregions.queries import Matching, Query
from wordregions.spelling import fold

_STRETCH = 100  # tokens of a sentence that a tagger reads at once
_REMEMBERED = 2**17  # forms
_MANY_FORMS = 100_000  # among fewer, judging each is quicker than asking the lemmatiser for clues
_WORD = regex.compile(f"{WORD_CHARACTER}+", regex.V1)

log = logging.getLogger(__name__)


def _stretches(tokens: int) -> Iterator[tuple[slice, slice]]:
    """Each stretch of a sentence, and the same with a margin, as a phrase may reach over the edge."""
    for first in range(0, tokens, _STRETCH):
        yield slice(first, first + _STRETCH), slice(max(first - 5, 0), first + _STRETCH + 5)


class LemmaMatcher:
    """A word matches by its lemma. In a phrase, each word matches by its lemma or as it is written, and the
    part of speech may be that of any of them."""

    def __init__(self, queries: Mapping[str, Query], language: str, matching: Matching) -> None:
        self._queries, self._language, self._matching = queries, language, matching
        self._tagged = next((word for word, query in queries.items() if query.pos), "")
        self._key = lru_cache(_REMEMBERED)(lambda text: lemma_key(matching.key(text, language)))
        self._spelt = lru_cache(_REMEMBERED)(lambda form: respelt(form, language))
        self._asked = [(word, each) for word, query in queries.items() for each in query.spellings]
        self._asked += [(word, new) for word, each in self._asked if (new := self._spelt(each)) != each]
        pairs = [(word, self._key(each)) for word, each in self._asked]
        self._spellings, self._unknown_tags = Spellings(pairs, any_cuts=True), set[str]()
        self._are_single_words = not segmenter(language) and all(_WORD.fullmatch(key) for _, key in pairs)
        self._words_read = lru_cache(_REMEMBERED)(self._words_if_read)
        self._settled = lru_cache(_REMEMBERED)(self._words_in_any_context)
        self._was_complete = False  # whether any sentence has had all the annotation that is needed

    @cached_property
    def _lemmatiser(self) -> Lemmatiser:
        """Not needed, and not loaded, for a corpus that has the annotation."""
        return lemmatiser_for(self._language, self._tagged)

    @cached_property
    def _parts(self) -> set[str]:
        """The longest word of each spelling."""
        spellings = (fold(each, self._language) for _, each in self._asked)
        return {max(TOKEN.findall(each), key=len) for each in spellings}

    @cached_property
    def _has_wildcard(self) -> bool:
        return any(query.has_wildcard for query in self._queries.values())

    @cached_property
    def _is_worth_tagging(self) -> Callable[[str], bool]:
        """Tagging is slow, so text in which no form passes this test is left untagged."""
        if self._has_wildcard:
            return lambda form: True
        parts, passes = self._parts, self._lemmatiser.screen(self._parts)
        return lru_cache(_REMEMBERED)(
            lambda form: fold(form, self._language) in parts or passes(self._spelt(form))
        )

    @cached_property
    def _may_be_wanted(self) -> Callable[[str], bool]:
        return self._lemmatiser.sieve(self._parts)

    def telling(self, forms: pa.Array) -> list[str]:
        """Those of the `forms` that make a sentence worth tagging."""
        is_worthwhile = len(forms) > _MANY_FORMS and not self._has_wildcard
        if is_worthwhile and (clues := self._lemmatiser.clues(self._parts)):
            forms = holding(forms, clues)
        return list(filter(self._is_worth_tagging, forms.to_pylist()))

    def _completed(self, text: str, tokens: Sequence[Token]) -> Iterator[Token]:
        """The tokens with what they lack, leaving out stretches that cannot match."""
        for own, near in _stretches(len(tokens)):
            stretch = tokens[own]
            forms = [text[token.start : token.end] for token in stretch]
            if any(
                each.lemma or self._is_worth_tagging(text[each.start : each.end]) for each in tokens[near]
            ):
                readings = self._lemmatiser.analyse(list(map(self._spelt, forms)))
                for token, (lemma, pos) in zip(stretch, readings, strict=True):
                    yield Token(token.start, token.end, token.lemma or lemma, token.pos or pos)

    def _lemma_keys(self, token: Token, form: str) -> list[str]:
        """TreeTagger puts a bar between lemmas that it cannot choose from, and treebanks `#` in compounds."""
        return [self._key(each) for each in token.lemma.replace("#", "").split("|") if each] or [
            self._key(form)
        ]

    def _has_pos(self, token: Token, word: str, tag_set: str) -> bool:
        if (covered := parts_of_speech(token.pos, tag_set)) == [
            UNKNOWN
        ] and token.pos not in self._unknown_tags:
            self._unknown_tags.add(token.pos)
            log.warning("The corpus's tag %r is of no known tag set, so is not taken for %s", token.pos, word)
        return self._queries[word].pos in covered

    def _is_meant(
        self, word: str, text: str, tokens: Sequence[Token], trusts_forms: bool, tag_set: str
    ) -> bool:
        """Whether the `tokens`, whose lemmas or forms spell `word`, are a use of it."""
        pos, form = self._queries[word].pos, text[tokens[0].start : tokens[0].end]
        is_phrase = tokens[0].start != tokens[-1].start  # the words of a contraction share their span
        if not is_phrase and (pos or not trusts_forms):
            tokens = [
                token
                for token in tokens
                if any(word in self._spellings.words_spelt(key) for key in self._lemma_keys(token, form))
            ]
        return any(not pos or self._has_pos(token, word, tag_set) for token in tokens)

    def _keyed(self, text: str, token: Token) -> Keyed:
        form = text[token.start : token.end]
        return token.start, token.end, list(dict.fromkeys([*self._lemma_keys(token, form), self._key(form)]))

    def _annotated(self, text: str, annotation: Sequence[Token]) -> Sequence[Token]:
        """The corpus's tokens, completed as far as need be."""
        tokens = with_the_rest(text, annotation, self._language)
        has_pos = any(token.pos for token in annotation)
        if any(token.lemma for token in annotation) and (has_pos or not self._tagged):
            self._was_complete = True
            return tokens
        try:
            return list(self._completed(text, tokens))
        except InputError:
            if annotation and self._was_complete:  # the corpus's own tagger knew none of these words
                return tokens
            raise

    def _matches(self, text: str, tokens: Sequence[Token], is_annotated: bool) -> Iterator[Match]:
        # Out of context, a form that is spelt as the lemma may always be that lemma.
        trusts_forms = not is_annotated and not self._lemmatiser.reads_context
        starts = [token.start for token in tokens]
        for match in self._spellings.find(text, (self._keyed(text, token) for token in tokens)):
            inside = tokens[bisect_left(starts, match.start) : bisect_left(starts, match.end)]
            tag_set = tag_set_of(token.pos for token in tokens if self._queries[match.word].pos)
            if inside and self._is_meant(match.word, text, inside, trusts_forms, tag_set):
                yield match

    def _words_if_read(self, form: str, reading: Reading) -> tuple[str, ...]:
        matches = self._matches(form, [Token(0, len(form), *reading)], is_annotated=False)
        return tuple(dict.fromkeys(match.word for match in matches))

    def _words_in_any_context(self, form: str) -> tuple[str, ...] | None:
        """The words of which `form` is a use, or None if that depends on the sentence."""
        if not self._may_be_wanted(spelt := self._spelt(form)):
            return ()
        readings = self._lemmatiser.readings(spelt)
        if len(readings) > 1 and self._tagged and any(each.pos == UNKNOWN for each in readings):
            return None  # the user is warned of such a tag only if it is chosen
        outcomes = {self._words_read(form, reading) for reading in readings}
        return outcomes.pop() if len(outcomes) == 1 else None

    def _words_of(self, forms: Sequence[str]) -> list[tuple[str, ...]]:
        """For each form of a stretch. Only those that context decides are tagged."""
        words: list = list(map(self._settled, forms))
        if None in words:
            undecided = [place for place, each in enumerate(words) if each is None]
            spelt = list(map(self._spelt, forms))
            for place, reading in zip(undecided, self._lemmatiser.analyse_at(spelt, undecided), strict=True):
                words[place] = self._words_read(forms[place], reading)
        return words

    def _single_words(self, text: str, forms: Sequence[str]) -> list[Match]:
        """What `_matches` would find in the `_completed` tokens."""
        words: list[tuple[str, ...]] = []
        for own, near in _stretches(len(forms)):
            is_wanted = any(map(self._is_worth_tagging, forms[near]))
            words += self._words_of(forms[own]) if is_wanted else [()] * len(forms[own])
        return single_matches(text, forms, words)

    def find(self, text: str, annotation: Sequence[Token]) -> Iterable[Match]:
        if not annotation:
            forms = forms_in(text, self._language)
            if self._are_single_words:
                return self._single_words(text, forms)
            if not any(map(self._is_worth_tagging, forms)):
                return ()
        return self._matches(text, self._annotated(text, annotation), bool(annotation))
