"""Choose a sentence's tags with HanTa's model, reading only as far as the tags that are asked for need.

This is Viterbi's search with HanTa's beam, so the tags are those of its `tag_sent`. It is quicker because it
analyses each form once, and tries only the tags that a form can have.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

_REMEMBERED = 2**17  # forms
_CUTOFF = 5  # how far below its best a tag's log probability may be, for a form outside the model's lexicon
_BEAM, _SLACK = 6, 1  # a path goes on unless its log probability is this far below the sixth best

State = tuple[int, int]  # the last two tags
Path = tuple[float, tuple[int, ...]]  # its log probability, and its tags at the places that are asked for


def _in_beam(paths: dict[State, Path]) -> dict[State, Path]:
    if len(paths) <= _BEAM:
        return paths
    lowest = sorted([score for score, _ in paths.values()])[-_BEAM] - _SLACK
    return {state: path for state, path in paths.items() if path[0] >= lowest}


class TagPaths:
    def __init__(self, tagger: Any) -> None:
        from HanTa.HanoverTagger import EMPTY, END, START, UNKNOWN

        self._tagger, self._transitions = tagger, tagger.LP_trans_word
        self._start, self._end, self._unknown = (EMPTY, START), END, UNKNOWN
        self._tags = [tag for tag in self._transitions[self._start] if tag != END]  # their order settles ties
        tagger.analyze_forward = lru_cache(_REMEMBERED)(tagger.analyze_forward)
        self._options = lru_cache(_REMEMBERED)(self._options_of)

    def _options_of(self, form: str, is_inside: bool) -> list[tuple[int, float]]:
        """Each possible tag, with the form's log probability under it. A capital counts inside a sentence."""
        scores = dict(self._tagger._tag_word(form, _CUTOFF, casesensitive=is_inside, conditional=True))
        if scores.keys() <= {self._unknown}:
            return [(tag, 0.0) for tag in self._tags]
        return [(tag, float(scores[tag])) for tag in self._tags if tag in scores]

    def possible(self, form: str) -> set[str]:
        """The tags that `form` can get in any sentence."""
        options = self._options(form, True) + self._options(form, False)
        return {self._tagger.int2tag[tag] for tag, _ in options}

    def _extended(self, paths: dict[State, Path], options: list[tuple[int, float]]) -> dict[State, Path]:
        """The best path to each state, one token further on."""
        longer: dict[State, Path] = {}
        for state, (score, chosen) in paths.items():
            following, last = self._transitions[state], state[1]
            for tag, fit in options:
                total, rival = score + following[tag] + fit, longer.get((last, tag))
                if rival is None or total > rival[0]:
                    longer[last, tag] = total, chosen
        return longer

    def best(self, forms: Sequence[str], places: Sequence[int]) -> list[str]:
        """The tags at the ascending `places`."""
        if not places:
            return []
        paths: dict[State, Path] = {self._start: (0.0, ())}
        for place, form in enumerate(forms):
            paths = _in_beam(paths)
            if place > places[-1] and len({chosen for _, chosen in paths.values()}) == 1:
                break  # whichever path wins, these tags are settled
            paths = self._extended(paths, self._options(form, place > 0))
            if place in places:
                paths = {state: (score, (*chosen, state[1])) for state, (score, chosen) in paths.items()}
        winner = max(paths, key=lambda state: paths[state][0] + self._transitions[state][self._end])
        return [self._tagger.int2tag[tag] for tag in paths[winner][1]]
