"""Give the words of raw text their lemmas and, where a tagger knows the language, their parts of speech."""

import logging
import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import simplemma
from simplemma.strategies import DefaultDictionaryFactory

from wordregions.corpus.lemmas.counting import IN_SIMPLEMMA
from wordregions.corpus.lemmas.morphemes import Morphemes
from wordregions.corpus.lemmas.respelling import lemma_key
from wordregions.corpus.lemmas.tag_paths import TagPaths
from wordregions.corpus.lemmas.tag_sets import universal
from wordregions.corpus.text.segmenters import segmenter
from wordregions.corpus.text.unspaced import mecab
from wordregions.errors import InputError
from wordregions.spelling import as_capitals_tell, fold

_REMEMBERED = 2**17  # forms
_LONGEST = 60  # characters of a word; the time of an analysis grows with the square of its length
_UNLIKELY = 10  # how far below the best a tag's log probability may be, for context to still choose it
_BASE_FORM = 10  # the place of orthBase among the features of UniDic
_NO_UMLAUTS = str.maketrans("äöüÄÖÜ", "aouAOU")
_EXTRA = 'the extra `lemmas` (pip install ".[lemmas]")'

log = logging.getLogger(__name__)


class Reading(NamedTuple):
    lemma: str
    pos: str = ""


class Lemmatiser:
    """For a language without inflection. Each other one adds to this."""

    tells_pos = reads_context = False

    def __init__(self, language: str) -> None:
        self.language = language
        self.reading = lru_cache(_REMEMBERED)(self._reading)  # of a form out of context

    def _reading(self, form: str) -> Reading:
        return Reading(form)

    def analyse(self, forms: Sequence[str]) -> list[Reading]:
        """The readings of a sentence's tokens."""
        return list(map(self.reading, forms))

    def analyse_at(self, forms: Sequence[str], places: Sequence[int]) -> list[Reading]:
        """Those of the tokens at the ascending `places`."""
        readings = self.analyse(forms)
        return [readings[place] for place in places]

    def readings(self, form: str) -> set[Reading]:
        """All that a form can get, in a language with spaces."""
        return {self.reading(form)}

    def sieve(self, lemmas: Collection[str]) -> Callable[[str], bool]:
        """A test that is quicker than `readings`, and fails only if none of them is one of the `lemmas`."""
        return lambda form: True

    def clues(self, lemmas: Collection[str]) -> set[str]:
        """In lower case, an ASCII word that passes `screen` holds one of these. None are known by default."""
        return set()

    def screen(self, lemmas: Collection[str]) -> Callable[[str], bool]:
        """A quick test that every form of the folded `lemmas` passes, and few others do."""
        wanted = set(map(lemma_key, lemmas))
        return lambda form: lemma_key(fold(self.reading(form).lemma, self.language)) in wanted


class Dictionary(Lemmatiser):
    """simplemma looks a form up, whatever its context."""

    def _reading(self, form: str) -> Reading:
        return Reading(simplemma.lemmatize(form, lang=self.language) if len(form) < _LONGEST else form)

    def clues(self, lemmas: Collection[str]) -> set[str]:
        """An English form is in the dictionary, or else keeps all but the last letter of its lemma."""
        if self.language != "en":
            return set()
        entries = DefaultDictionaryFactory().get_dictionary("en").items()
        listed = {
            form.lower()
            for form, lemma in entries
            if (lemma.lower() if lemma.isascii() else fold(lemma)) in lemmas
        }
        return listed | {lemma[:-1] for lemma in lemmas}


class Hanover(Dictionary):
    """HanTa tags English and German in context."""

    tells_pos = reads_context = True

    def __init__(self, language: str) -> None:
        from HanTa.HanoverTagger import HanoverTagger

        super().__init__(language)
        self.tagger = HanoverTagger({"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz"}[language])
        self._tagged = lru_cache(_REMEMBERED)(self._reading_as)
        self._paths, self._morphemes = TagPaths(self.tagger), Morphemes(self.tagger)

    def _reading_as(self, form: str, tag: str) -> Reading:
        lemma = self.tagger.analyze(form[:_LONGEST], tag)[0] or form
        if not simplemma.is_known(lemma, lang=self.language) and simplemma.is_known(form, lang=self.language):
            lemma = self.reading(form).lemma  # it has cut a word wrongly, as `businesses` to `busi`
        pos = universal(tag, {"en": "claws5", "de": "stts"}[self.language])
        if self.language == "de" and pos in ("NOUN", "PROPN"):
            if pos == "NOUN" and _is_plural_with_umlaut(lemma, listed := self.reading(form).lemma):
                lemma = listed  # it has left the word whole, as it does Schlösser
            return Reading(lemma[0].upper() + lemma[1:], pos)
        return Reading(form[0] + lemma[1:] if pos == "PROPN" else lemma, pos)

    def analyse(self, forms: Sequence[str]) -> list[Reading]:
        return self.analyse_at(forms, range(len(forms)))

    def analyse_at(self, forms: Sequence[str], places: Sequence[int]) -> list[Reading]:
        tags = self._paths.best([form[:_LONGEST] for form in forms], places)
        return [self._tagged(forms[place], tag) for place, tag in zip(places, tags, strict=True)]

    def readings(self, form: str) -> set[Reading]:
        return {self._tagged(form, tag) for tag in self._paths.possible(form[:_LONGEST])}

    def sieve(self, lemmas: Collection[str]) -> Callable[[str], bool]:
        wanted, may_leave_one = set(map(as_capitals_tell, lemmas)), self._morphemes.test_for(lemmas)

        def passes(form: str) -> bool:
            listed = self.reading(form).lemma
            spellings = map(as_capitals_tell, (listed, form[0] + listed[1:]))
            return not wanted.isdisjoint(spellings) or may_leave_one(form[:_LONGEST])

        return passes

    def _stems(self, lemmas: Collection[str]) -> set[str]:
        """A form holds its lemma's stem or an irregular one, such as `left` for `leave`."""
        stems = {lemma[: max(3, len(lemma) - 2)] for lemma in lemmas}
        endings = {lemma[: len(lemma) - cut] for lemma in lemmas for cut in (0, 1, 2)}
        for irregular in self.tagger.stemdict.values():
            stems |= {lemma_key(stem) for stem, regular in irregular.items() if lemma_key(regular) in endings}
        return stems

    def clues(self, lemmas: Collection[str]) -> set[str]:
        listed = super().clues(lemmas)
        return listed and listed | self._stems(lemmas)

    def screen(self, lemmas: Collection[str]) -> Callable[[str], bool]:
        lemmas = set(map(lemma_key, lemmas))
        holds_stem = re.compile("|".join(map(re.escape, self._stems(lemmas)))).search
        in_dictionary, may_leave_one = super().screen(lemmas), self._morphemes.test_for(lemmas)

        def may_be_one(form: str) -> bool:
            if not (holds_stem(lemma_key(form.lower())) and may_leave_one(form[:_LONGEST])):
                return False
            tags = self.tagger.tag_word(form[:_LONGEST], cutoff=_UNLIKELY)
            return any(lemma_key(self._tagged(form, tag).lemma.lower()) in lemmas for tag, _ in tags)

        return lambda form: in_dictionary(form) or may_be_one(form)


def _is_plural_with_umlaut(word: str, singular: str) -> bool:
    without = word.translate(_NO_UMLAUTS)
    return without != word and lemma_key(without) in (lemma_key(singular) + ending for ending in ("e", "er"))


class Morphy(Lemmatiser):
    """pymorphy3 gives a Russian form its likeliest reading."""

    tells_pos = True

    def __init__(self, language: str) -> None:
        from pymorphy3 import MorphAnalyzer

        super().__init__(language)
        self.analyser = MorphAnalyzer(lang=language)

    def _reading(self, form: str) -> Reading:
        best = self.analyser.parse(form[:_LONGEST])[0]
        if form[0].isupper() and {"Name", "Surn", "Patr", "Geox", "Orgn"} & best.tag.grammemes:
            return Reading(best.normal_form.capitalize(), "PROPN")
        return Reading(best.normal_form, universal(str(best.tag.POS or "X"), "names"))


class Japanese(Lemmatiser):
    """The segmenter's dictionary has both."""

    tells_pos = reads_context = True

    def analyse(self, forms: Sequence[str]) -> list[Reading]:
        text, by_start, place = "".join(forms), {}, 0
        for node in mecab()(text):
            place, features = text.find(node.surface, place), node.feature
            is_known = len(features) > _BASE_FORM
            lemma = features[_BASE_FORM] if is_known else node.surface
            by_start[place, node.surface] = Reading(lemma, universal(",".join(features[:2]), "unidic"))
            place += len(node.surface)
        starts = accumulate(map(len, forms), initial=0)
        return [
            by_start.get((start, form), Reading(form)) for form, start in zip(forms, starts, strict=False)
        ]

    def _reading(self, form: str) -> Reading:
        return self.analyse([form])[0]

    def screen(self, lemmas: Collection[str]) -> Callable[[str], bool]:
        return lambda form: True


LEMMATISERS: dict[str, type[Lemmatiser]] = {"en": Hanover, "de": Hanover, "ru": Morphy, "ja": Japanese}


def _dictionary(language: str) -> Lemmatiser:
    found = Dictionary(IN_SIMPLEMMA.get(language, language))
    try:
        found.reading("a")
    except ValueError:
        raise InputError(
            f"no lemmatiser knows the language {language}; list the forms, as in `go|goes|went`, "
            "or give a corpus that has lemmas, in CoNLL-U or a vertical file"
        ) from None
    return found


@cache
def _best_installed(language: str) -> Lemmatiser:
    if language not in LEMMATISERS:
        return Lemmatiser(language) if segmenter(language) else _dictionary(language)
    try:
        return LEMMATISERS[language](language)
    except ImportError:
        log.warning("Lemmas are looked up without their context; %s finds more of them", _EXTRA)
        return _dictionary(language)


def lemmatiser_for(language: str, tagged: str = "") -> Lemmatiser:
    """`tagged` is a word that was asked for with its part of speech, if any was."""
    found = _best_installed(language)
    if tagged and not found.tells_pos:
        remedy = (
            f"install {_EXTRA}"
            if language in LEMMATISERS
            else f"the extras `lemmas` and `ja` tag only {', '.join(LEMMATISERS)}, so tag it with "
            "a tool such as UDPipe or spaCy, and give it as CoNLL-U"
        )
        raise InputError(f"{tagged} needs parts of speech, and the text has none; {remedy}")
    return found
