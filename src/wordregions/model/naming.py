"""A sense has the user's name, or the one that it was found with, or a new one that needs no encoder."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wordregions.induction.linkage import cut_parts, group_sums
from wordregions.induction.names import Name, Namer
from wordregions.induction.samples import Sample
from wordregions.induction.vectors import unit
from wordregions.inventory.listed import name_for
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.word_senses import NOTHING

_GROUPS = 12, 4  # the most groups of like usages that keep their guesses, and their least mean size
KEEPS_NAME = 0.75  # a sense's overlap, as intersection over union, with what it was before moves
_FALL, _FLOOR = 0.25, 0.01  # a substitute's log odds fall so much with each rank; the odds of one not listed


def kept_guesses(vectors: np.ndarray, codes: np.ndarray, namer: Namer) -> tuple[np.ndarray, list[str]]:
    """What a corrected sense is named from. Only the first of the usages need have `vectors`."""
    if not namer.head:
        return NOTHING, []
    points, others = np.split(unit(codes.astype(np.float32)), [len(vectors)])
    groups = np.unique(cut_parts(points, *_GROUPS), return_inverse=True)[1]
    sums, sizes = group_sums(vectors[:, -1].astype(np.float32), groups)
    lists = namer.substitutes(sums / sizes.astype(np.float32)[:, None])
    nearest = (others @ unit(group_sums(points, groups)[0]).T).argmax(axis=1)
    return np.append(groups, nearest).astype(np.int8), list(map(" ".join, lists))


class _KeptHead:
    """Stands in for the masked-word head. It scores the substitutes of a mixture of groups of usages."""

    def __init__(self, substitutes: Sequence[str]) -> None:
        lists = [each.split() for each in substitutes]
        self.words = sorted({"", *(word for each in lists for word in each)})
        self.odds = np.zeros((len(lists), len(self.words)))
        for odds, words in zip(self.odds, lists, strict=True):
            odds[list(map(self.words.index, words))] = np.exp(-_FALL * np.arange(len(words)))

    def logits(self, mixtures: np.ndarray) -> np.ndarray:
        return np.log(mixtures @ self.odds + _FLOOR)


def _new_names(labelling: Labelling, lexicon: Lexicon) -> list[Name]:
    """Without kept guesses, the words near the usages serve."""
    word, groups = labelling.word, np.empty((len(labelling.word.lines), 0))
    namer: Any = Namer(None, lexicon.method.language, lexicon.origin.vocabulary)
    if guesses := word.encoded.guesses:
        namer.head, groups = _KeptHead(guesses), np.eye(len(guesses))[word.encoded.groups]
    sample = Sample(word.word, NOTHING, groups[:, None], NOTHING, NOTHING)
    return namer.names(sample, list(map(labelling.rows_in, labelling.attested)), word.lines)


def _is_much_the_same(labelling: Labelling, sense: int) -> bool:
    if sense in labelling.reshaped:
        return False
    now, before = (
        labelling.senses == sense,
        labelling.origins == list(labelling.word.found.names).index(sense),
    )
    return labelling.weights[now & before].sum() >= KEEPS_NAME * labelling.weights[now | before].sum()


def names_of(labelling: Labelling, lexicon: Lexicon | None) -> list[tuple[str, bool]]:
    """For each sense, its name and whether it is a proper one."""
    ids, found, written = labelling.ids, labelling.word.found.names, labelling.descriptions
    names = {sense: found[sense] for sense in labelling.attested if _is_much_the_same(labelling, sense)}
    for key, sense in written.ids.items():
        names[sense] = name_for(key, written[sense]["definition"] or ""), names.get(sense, ("", False))[1]
    if len(names) < len(ids):
        assert lexicon
        names = dict(zip(labelling.attested, _new_names(labelling, lexicon), strict=True)) | names
    return [(labelling.names.get(sense, names[sense][0]), names[sense][1]) for sense in ids]
