"""Rule out that HanTa gives a form a certain lemma, in a hundredth of the time of its analysis.

HanTa cuts a form into morphemes. The lemma is what remains without the affixes, with an irregular last stem
made regular and, in German, with an ending such as -en. So a form can have a lemma only if taking affixes out
of it leaves one of a few spellings.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import Any

from wordregions.spelling import as_capitals_tell


class Morphemes:
    def __init__(self, tagger: Any) -> None:
        # The one open class among these is that of English names, which are never part of a longer word.
        classes = {each for tags in tagger.nonstemtags.values() for each in tags} - set(tagger.LP_hapax_t)
        self._affixes: dict[str, set[str]] = defaultdict(set)  # by their first letter
        for affix in filter(None, (as_capitals_tell(each) for tag in classes for each in tagger.LP_m_t[tag])):
            self._affixes[affix[0]].add(affix)
        self._irregular: dict[str, set[str]] = defaultdict(set)  # by the regular stem
        for stems in tagger.stemdict.values():
            for irregular, regular in stems.items():
                self._irregular[as_capitals_tell(regular.replace("#", ""))].add(as_capitals_tell(irregular))
        self._endings = {"", *(each for table in tagger.lemmasuffixtable.values() for each in table.values())}

    def _remainders(self, lemma: str) -> Iterator[str]:
        """What a form of `lemma` may be without its affixes."""
        for stem in {lemma.removesuffix(ending) for ending in self._endings}:
            yield stem
            for cut in range(len(stem) + 1):
                yield from (stem[:cut] + irregular for irregular in self._irregular.get(stem[cut:], ()))

    def test_for(self, lemmas: Collection[str]) -> Callable[[str], bool]:
        """Whether a form's morphemes may come to one of the `lemmas`, in any letter case."""
        remainders = {each for lemma in lemmas for each in self._remainders(as_capitals_tell(lemma))}
        beginnings = {each[:end] for each in remainders for end in range(1, len(each) + 1)}

        def passes(form: str) -> bool:
            form = as_capitals_tell(form)
            kept = {0: {""}}  # for a place in the form, what may remain of the letters before it
            for place, letter in enumerate(form):
                if not kept:
                    return False
                if before := kept.pop(place, None):
                    if longer := beginnings.intersection([each + letter for each in before]):
                        kept.setdefault(place + 1, set()).update(longer)
                    for affix in self._affixes.get(letter, ()):
                        if form.startswith(affix, place):
                            kept.setdefault(place + len(affix), set()).update(before)
            return not remainders.isdisjoint(kept.get(len(form), ()))

        return passes
