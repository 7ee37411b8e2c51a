"""A word's corrections: what each did, which rest on another, and which senses still want a decision."""

from collections.abc import Sequence

import numpy as np

from wordregions.model.corrections.correction import Correction
from wordregions.model.corrections.editor import Editor, Resting
from wordregions.model.corrections.steps import apply
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon


def corrections_of(lexicon: Lexicon, word: str) -> list[Correction]:
    return [each for each in lexicon.corrections if each.word == word]


def step_of(correction: Correction) -> dict:
    """What the page needs to say it in words."""
    facts = {name: getattr(correction, name) for name in ("id", "edit", "senses", "name", "new", "waiting")}
    return facts | {
        "lines": len(correction.usage),
        "written": dict(correction.written),
        "hasNoParent": correction.has_no_parent,
    }


def history_of(lexicon: Lexicon, word: str) -> list[dict]:
    """Each step, with the lines that it named or moved, as their row, sense before and sense after."""
    own, history = lexicon[word], []
    labelling = Labelling(own)
    for correction in corrections_of(lexicon, word):
        before = labelling.labels
        if not correction.waiting:
            apply(labelling, correction)
        after = labelling.labels
        named = [own.row_of_key[key] for key in correction.line.split() if key in own.row_of_key]
        rows = np.union1d(np.flatnonzero(before != after), named).astype(int)
        moves = np.stack([rows, before[rows], after[rows]], axis=1)
        history.append(step_of(correction) | {"moves": moves.tolist()})
    return history


def without(lexicon: Lexicon, word: str, steps: Sequence[str]) -> Editor:
    """Undo the steps, the latest first."""
    editor, places = Editor(lexicon), {each.id: place for place, each in enumerate(lexicon.corrections)}
    for step in sorted(steps, key=lambda step: -places.get(step, 0)):
        editor.undo(word, step)
    return editor


def resting_on(lexicon: Lexicon, word: str, steps: Sequence[str]) -> list[Correction]:
    """The later corrections that must be undone with these."""
    resting: list[Correction] = []
    while True:
        try:
            without(lexicon, word, [*steps, *(each.id for each in resting)])
        except Resting as refusal:
            resting.append(refusal.later)
        else:
            return resting


def candidates(lexicon: Lexicon) -> dict[str, list[int]]:
    """The senses that a word's inventory lacks, unless the user has made, named or described them."""
    senses = lexicon.table.select(["word", "id", "key"]).to_pydict()
    listed = {word for word, key in zip(senses["word"], senses["key"], strict=True) if key}
    applied = [each for each in lexicon.corrections if not each.waiting]
    settled = {(each.word, each.new) for each in applied}
    settled |= {(each.word, each.senses[0]) for each in applied if each.edit in ("rename", "describe")}
    found: dict[str, list[int]] = {}
    for word, sense, key in zip(*senses.values(), strict=True):
        if word in listed and not key and (word, sense) not in settled:
            found.setdefault(word, []).append(sense)
    return found
