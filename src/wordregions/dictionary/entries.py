"""Gather what a dictionary entry says, whatever format it is then written in."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wordregions.analysis.collocates import collocates
from wordregions.dictionary.examples import examples
from wordregions.dictionary.patterns import patterns
from wordregions.dictionary.suggestions import suggestions
from wordregions.inventory.inventory import Inventory
from wordregions.inventory.spans import located
from wordregions.model.lexicon import Lexicon
from wordregions.model.regions import Region
from wordregions.model.word_senses import WordSenses
from wordregions.queries import Query, base_form
from wordregions.spelling import fold
from wordregions.usages import Occurrence

PATTERNS, COLLOCATES = 5, 6  # of a sense
_REACH = 400  # characters of an example on each side of the word
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_POS = {"NOUN": "noun", "PROPN": "proper noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


class Citation(NamedTuple):
    before: str
    form: str
    after: str
    source: str
    date: str


@dataclass(frozen=True)
class Sense:
    """Each text is on one line, and is empty if there is none."""

    id: int
    key: str  # made up, if the inventory lacks the sense
    is_listed: bool
    name: str
    definition: str
    suggestion: str  # in place of a definition
    pos: str
    label: str
    parent: int | None
    size: int
    share: float
    first: int | None
    patterns: list[str]
    collocates: list[str]
    examples: list[Citation]

    @property
    def frequency(self) -> str:
        share = f"{self.share:.0%}" if self.share >= 0.01 else "under 1%"
        return f"{self.size:,} line{'s' * (self.size != 1)}" + f", {share}" * bool(self.size)


@dataclass(frozen=True)
class Entry:
    headword: str
    language: str
    frequency: int
    lines: int
    senses: list[Sense]  # those of the inventory in its order, then the others by size

    @property
    def basis(self) -> str:
        counted = f"a sample of {self.lines:,}" if self.lines < self.frequency else "all"
        return f"Lines in the corpus: {self.frequency:,}. The counts are of {counted} of them."

    def below(self, parent: int | None) -> list[Sense]:
        return [sense for sense in self.senses if sense.parent == parent]


def one_line(text: str | None) -> str:
    """A control character, which XML cannot hold, becomes the replacement sign."""
    return _NOT_IN_XML.sub("\ufffd", re.sub(r"\s+", " ", text or ""))


def _citation(line: Occurrence, source: str, date: object) -> Citation:
    before, form, after = map(one_line, line.parts(_REACH))
    return Citation(
        before.lstrip(),
        form,
        after.rstrip(),
        one_line(source),
        one_line(date) if isinstance(date, str) else "",
    )


def _headword(word: WordSenses) -> str:
    """As the inventory spells it, or else as the corpus mostly does inside a sentence."""
    base, inside = base_form(word.word), [line.parts(0)[1] for line in word.lines if line.start > 1]
    listed = [each.word for each in word.found.listed.values() if each.definition or each.examples]
    if fitting := [each for each in listed if fold(each) == fold(base) and each != base]:
        return fitting[0]
    is_capitalised = inside and sum(form[:1].isupper() for form in inside) > 0.9 * len(inside)
    exact = Counter(form for form in inside if fold(form) == base).most_common(1)
    return base if not is_capitalised else exact[0][0] if exact else base[:1].upper() + base[1:]


def _keys(senses: Sequence[Region]) -> dict[int, str]:
    """Beside an inventory's keys, a further sense has one such as `new-9`."""
    keys = {sense.id: sense.key for sense in senses if sense.key}
    prefix = "new-" * bool(keys)
    for sense in senses:
        if not sense.key:
            key = f"{prefix}{sense.id}"
            while key in keys.values():
                key = f"{prefix}{key}"
            keys[sense.id] = key
    return keys


def _listed_examples(word: WordSenses, sense: Region, language: str) -> Iterator[Citation]:
    """A sense that has neither lines nor a definition is known by the inventory's examples alone."""
    for listed in word.found.listed.values():
        for example in listed.examples if listed.key == sense.key and not sense.definition else ():
            if line := located(example, listed, language):
                yield _citation(line, "", None)


def entry_of(lexicon: Lexicon, word: str, dictionary: Inventory | None = None) -> Entry:
    """With a `dictionary`, a sense without a definition gets a suggestion from it."""
    regions, own = lexicon.regions, lexicon[lexicon.regions.headword(word)]
    places = {each.key: place for place, each in enumerate(own.found.listed.values())}
    senses = sorted(regions[word], key=lambda sense: places.get(sense.key or "", len(places)))
    cited, phrases = examples(lexicon, word), patterns(lexicon, word, PATTERNS)
    near, keys, suggested = collocates(lexicon, word, top=COLLOCATES), _keys(senses), {}
    if dictionary and not all(sense.definition for sense in senses):
        suggested = suggestions(lexicon, word, dictionary).groupby("sense")["definition"].first().to_dict()

    def described(sense: Region) -> Sense:
        lines = cited.loc[cited["sense"] == sense.id, ["text", "start", "end", "source", "date"]].to_numpy()
        citations = [_citation(Occurrence(*line[:3]), *line[3:]) for line in lines]
        frames = phrases.loc[phrases["sense"] == sense.id, ["pattern", "relation"]].to_numpy()
        return Sense(
            sense.id,
            one_line(keys[sense.id]),
            bool(sense.key),
            one_line(sense.name),
            one_line(sense.definition),
            "" if sense.definition else one_line(suggested.get(sense.id)),
            one_line(sense.pos or _POS.get(Query.parse(own.word).pos)),
            one_line(sense.label),
            sense.parent if sense.parent in keys else None,
            sense.size,
            sense.share,
            sense.first,
            [one_line(pattern + f" ({relation})" * bool(relation)) for pattern, relation in frames],
            list(map(one_line, near.loc[near["sense"] == sense.id, "collocate"])),
            citations or list(_listed_examples(own, sense, regions.language)),
        )

    return Entry(
        one_line(_headword(own)),
        regions.language,
        own.frequency,
        senses[0].lines,
        list(map(described, senses)),
    )


def ids_for(
    entries: Sequence[Entry], is_valid: Callable[[str], object], made_up: Callable[[Entry, Sense, int], str]
) -> list[dict[int, str]]:
    """For each entry, its senses' ids in a file. A key serves, if it is valid and no other sense has it."""
    uses, ids, number = (
        Counter(sense.key for entry in entries for sense in entry.senses),
        list[dict[int, str]](),
        0,
    )
    for entry in entries:
        ids.append(own := dict[int, str]())
        for sense in entry.senses:
            number += 1
            is_usable = sense.is_listed and uses[sense.key] == 1 and is_valid(sense.key)
            own[sense.id] = sense.key if is_usable else made_up(entry, sense, number)
    return ids
