"""Carry corrections from one build of a model to another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordregions.errors import InputError
from wordregions.induction.linkage import group_sums
from wordregions.induction.vectors import NOISE, spread, unit
from wordregions.model.corrections.correction import Correction
from wordregions.model.corrections.editor import Editor
from wordregions.model.corrections.ids import FEWEST_VOTES, LOWEST_COSINE, with_ids_of
from wordregions.model.corrections.locate import absorbed, by_rows
from wordregions.model.corrections.steps import anchor, apply
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Method
from wordregions.model.word_senses import WordSenses

_COMPARED = 500  # usages of each build


def _likenesses(
    word: WordSenses, method: Method, is_encoded: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Some of the usages' rows, their signatures, and the direction of the found sense of each."""
    if is_encoded:
        places, substitutes = spread(len(word.encoded.rows), _COMPARED), word.encoded.substitutes
        rows, vectors = word.encoded.rows[places], word.encoded.vectors[places]
        substitutes = substitutes[places] if len(substitutes) else substitutes
    else:
        rows = spread(len(word.usages), _COMPARED)
        vectors = method.encode(word.usages[rows])
        substitutes = method.substitutes(word.word, vectors)
    points, senses = method.project(vectors), np.unique(word.found.labels[rows], return_inverse=True)[1]
    directions = unit(group_sums(points, senses)[0].reshape(senses.max() + 1, -1))
    return rows, unit(method.sign(vectors, points, substitutes)), directions[senses]


def _twins(name: str, earlier: Lexicon, lexicon: Lexicon) -> dict[int, int]:
    """For rows of the new build, the old row of the same line. If those are few, as when the sample was drawn
    afresh, the usages that are each other's nearest count too, within senses that are alike."""
    old, new, method = earlier[name], lexicon[name], lexicon.method
    places = {key: row for row, key in enumerate(old.keys)}
    twins = {row: places[key] for row, key in enumerate(new.keys) if key in places}
    if 2 * len(twins) < len(old.keys) and new.has_vectors:
        old_rows, before, old_senses = _likenesses(
            old, method, old.has_vectors and method.is_like(earlier.method)
        )
        new_rows, after, new_senses = _likenesses(new, method, True)
        products = after @ before.T
        for place, nearest in enumerate(products.argmax(axis=1)):
            if (
                products[:, nearest].argmax() == place
                and new_senses[place] @ old_senses[nearest] >= LOWEST_COSINE
            ):
                twins.setdefault(int(new_rows[place]), int(old_rows[nearest]))
    return twins


class _Translator:
    """Knows in which senses a word's lines were, before and after each correction of the earlier build."""

    def __init__(self, word: str, earlier: Lexicon, lexicon: Lexicon) -> None:
        twins, old = _twins(word, earlier, lexicon), Labelling(earlier[word])
        self.rows, self.states = np.array(list(twins), int), {}
        for correction in earlier.corrections:
            if correction.word == word and not correction.waiting:
                before = old.labels[list(twins.values())]
                apply(old, correction)
                self.states[correction.id] = before, old.labels[list(twins.values())]

    def __call__(self, new: Labelling, correction: Correction) -> Correction | None:
        """The correction in the new build's ids; None if the twins cannot tell."""
        (before, after), is_split = self.states[correction.id], correction.edit == "split"
        labels, senses = (
            (after, [*correction.senses, correction.new]) if is_split else (before, correction.senses)
        )
        rows = [self.rows[labels == sense] for sense in senses]
        has_keys = not new.descriptions.ids.keys().isdisjoint(correction.keys)
        if not (rows and all(map(len, rows))) or NOISE in senses or has_keys:
            return None
        located = by_rows(new, correction, rows)
        if located.senses != correction.senses and min(map(len, rows)) < FEWEST_VOTES:
            return None
        was_inside = np.isin(before, correction.senses)
        for sense in located.senses:
            if was_inside[new.labels[self.rows] == sense].mean() < 0.5:
                raise absorbed(correction, sense)
        return replace(located, anchors=tuple(anchor(new.word, each, None) for each in rows))


def with_corrections(lexicon: Lexicon, corrections: Sequence[Correction], earlier: Lexicon) -> Lexicon:
    """With these corrections in place of its own. Those that it lacks were made in `earlier`."""

    def ids_of(listed: Sequence[Correction], word: str) -> list[str]:
        return [each.id for each in listed if each.word == word]

    own = {each.id: each for each in lexicon.corrections}
    applied_earlier = {each.id for each in earlier.corrections if not each.waiting}
    words = {each.word for each in [*corrections, *own.values()]}
    changed = {word for word in words if ids_of(corrections, word) != ids_of(lexicon.corrections, word)}
    editor, translators = Editor(replace(lexicon, corrections=())), dict[str, _Translator]()
    editor.labellings = {word: Labelling(lexicon[word]) for word in changed & set(lexicon.words)}
    for correction in corrections:
        word, located = correction.word, None
        if word not in changed:
            editor.corrections.append(own[correction.id])
            continue
        try:
            if word in editor.labellings and correction.id in applied_earlier - own.keys():
                if word not in translators:
                    translators[word] = _Translator(word, earlier, lexicon)
                if located := translators[word](editor.labelling(word), correction):
                    editor.add(located)
        except InputError as error:
            editor.keep(correction, error)
            continue
        if not located:
            editor.add_saved(own.get(correction.id, correction), may_wait=True)
    return editor.result()


def inherit(lexicon: Lexicon, earlier: Lexicon) -> Lexicon:
    """With the ids of the senses of `earlier`, then with its corrections, then with its own."""
    theirs = {each.id for each in earlier.corrections}
    corrections = [*earlier.corrections, *(each for each in lexicon.corrections if each.id not in theirs)]
    return with_corrections(with_ids_of(earlier, lexicon), corrections, earlier)
