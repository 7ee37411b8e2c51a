"""What each kind of correction does to a word's labels, and how it is recorded by its lines."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordregions.errors import InputError
from wordregions.induction.linkage import FEWEST_MEMBERS, cut_parts, group_sums
from wordregions.induction.vectors import NOISE, unit
from wordregions.model.corrections.correction import Correction
from wordregions.model.labelling import Labelling
from wordregions.model.word_senses import WordSenses

ANCHORS = 32  # lines by which a correction knows a sense again
SHORT_KEY = 8  # digits that an anchor's key has at least
_ROUNDS = 20
_REACH = 60  # characters of a moved line that are noted on each side


def anchor(word: WordSenses, rows: np.ndarray, most: int | None = ANCHORS) -> str:
    """The lowest keys are a random sample, and mostly the same one in another build."""
    return " ".join(word.keys[row] for row in rows[word.key_ranks[rows].argsort()][:most].tolist())


def anchored(word: WordSenses, keys: str) -> np.ndarray:
    wanted = set(keys.split())
    return np.flatnonzero([key in wanted or key[:SHORT_KEY] in wanted for key in word.keys])


def _noted(labelling: Labelling, correction: Correction, senses: Sequence[int]) -> Correction:
    """A split notes all its lines, so that it parts them in the same way each time."""
    word, rows = labelling.word, list(map(labelling.rows_in, senses))
    forms, of_line = word.forms
    keys = tuple(labelling.descriptions[sense]["key"] or "" for sense in senses)
    return replace(
        correction,
        keys=keys if any(keys) else (),
        shares=tuple(round(labelling.share(sense), 3) for sense in senses),
        forms=tuple(forms[np.bincount(of_line[own]).argmax()] if len(own) else "" for own in rows),
        anchors=tuple(anchor(word, own, None if correction.edit == "split" else ANCHORS) for own in rows),
    )


def _rename(labelling: Labelling, correction: Correction) -> Correction:
    labelling.names[correction.senses[0]] = correction.name
    return _noted(labelling, correction, correction.senses)


def _describe(labelling: Labelling, correction: Correction) -> Correction:
    sense, *parents = correction.senses
    values: dict[str, str | int | None] = {name: text or None for name, text in correction.written}
    if parents or correction.has_no_parent:
        values["parent"] = next(iter(parents), None)
    labelling.descriptions.write(sense, **values)
    return _noted(labelling, correction, correction.senses)


def _merge(labelling: Labelling, correction: Correction) -> Correction:
    senses = tuple(dict.fromkeys(correction.senses))
    noted, kept = _noted(labelling, replace(correction, senses=senses), senses), senses[0]
    labelling.owners = [kept if owner in senses else owner for owner in labelling.owners]
    if given := [labelling.names.pop(sense) for sense in senses if sense in labelling.names]:
        labelling.names[kept] = given[0]
    labelling.reshaped.add(kept)
    labelling.descriptions.merge(senses)
    return noted


def _with_lines(word: WordSenses, correction: Correction) -> tuple[Correction, list[int | None]]:
    """The row of each usage. A saved correction goes by its lines' text, as a user's own ids may shift."""
    ids, by_id, by_key = word.ids, word.row_of_id, word.row_of_key
    if correction.line:
        rows = []
        for usage, key in zip(correction.usage, correction.line.split(), strict=True):
            row = by_id.get(str(usage))
            rows.append(row if row is not None and word.keys[row].startswith(key) else by_key.get(key))
        return correction, rows
    if unknown := [usage for usage in correction.usage if str(usage) not in by_id]:
        raise InputError(f"{word.word!r} has no usage with the id {unknown[0]!r}")
    held = list(dict.fromkeys(by_id[str(usage)] for usage in correction.usage))
    usages = tuple(ids[row] if type(ids[row]) is int else str(ids[row]) for row in held)
    text = " ".join("{}[{}]{}".format(*word.lines[held[0]].parts(_REACH)).split())
    return replace(correction, usage=usages, line=" ".join(word.keys[row] for row in held), text=text), [
        *held
    ]


def _place(labelling: Labelling, correction: Correction, rows: Sequence[int | None], part: int) -> None:
    senses, sense = labelling.senses, [*labelling.owners, NOISE][part]
    for key, row in zip(correction.line.split(), rows, strict=True):
        if row is None:
            labelling.moved_outside[key] = part
        else:
            labelling.moved[labelling.word.keys[row]] = row
            if senses[row] != sense:
                labelling.parts[row] = part


def _largest_part(labelling: Labelling, sense: int) -> int:
    parts = labelling.parts[labelling.senses == sense]
    return int(np.bincount(parts).argmax()) if len(parts) else labelling.owners.index(sense)


def _move(labelling: Labelling, correction: Correction) -> Correction:
    [sense], (correction, rows) = correction.senses, _with_lines(labelling.word, correction)
    if sense == NOISE and set(np.flatnonzero(labelling.parts != NOISE).tolist()) <= set(rows):
        raise InputError(f"{correction.word!r} would be left without a sense")
    noted = _noted(labelling, correction, [sense])
    _place(labelling, correction, rows, NOISE if sense == NOISE else _largest_part(labelling, sense))
    return noted


def _pin(labelling: Labelling, correction: Correction) -> Correction:
    """A saved one names its sense, in which the line then stays in every build."""
    correction, rows = _with_lines(labelling.word, correction)
    if not (held := [row for row in rows if row is not None]):
        raise InputError("its line is not in this build")
    senses = correction.senses or tuple(set(labelling.labels[held].tolist()))
    if len(senses) > 1 or senses == (NOISE,):
        raise InputError("the lines that are pinned at once must all be in one sense")
    noted = _move(labelling, replace(correction, senses=senses))
    labelling.pinned += [row for row in held if row not in labelling.pinned]
    return noted


def _add_sense(labelling: Labelling, wanted: int | None) -> int:
    """With one part, which is the last. It has the `wanted` id if that is free."""
    is_free = wanted is not None and wanted not in [*labelling.word.found.names, *labelling.owners]
    new = wanted if is_free and wanted is not None else labelling.unused_id
    labelling.owners.append(new)
    labelling.reshaped.add(new)
    labelling.unused_id = max(labelling.unused_id, new + 1)
    return new


def _new(labelling: Labelling, correction: Correction) -> Correction:
    correction, rows = _with_lines(labelling.word, correction)
    if all(row is None for row in rows):
        raise InputError("none of its lines is in this build")
    new = _add_sense(labelling, correction.new)
    _place(labelling, correction, rows, len(labelling.owners) - 1)
    if correction.name:
        labelling.names[new] = correction.name
    return replace(correction, new=new)


def _two_means(points: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """A side, 0 or 1, for each point. The `seeds` are the sides of some points, which stay, or NOISE."""
    sides = seeds
    for _ in range(_ROUNDS * bool((seeds == NOISE).any())):
        nearest = (points @ unit(group_sums(points, sides)[0]).T).argmax(axis=1)
        sides = np.where(seeds == NOISE, nearest, seeds)
    return sides


def _first_cut(word: WordSenses, rows: np.ndarray) -> np.ndarray:
    """The halves of Ward's tree, in which copies of a line count once. The larger is side 0."""
    if not len(rows):
        raise InputError("this sense has no usages to split")
    points, keys = unit(word.points[rows]), [word.keys[row].partition("-")[0] for row in rows.tolist()]
    _, distinct, copies = np.unique(keys, return_index=True, return_inverse=True)
    halves = cut_parts(points[distinct], most=2)
    if len(set(halves.tolist())) < 2:
        fewest = 2 * FEWEST_MEMBERS
        raise InputError(f"a split needs {fewest} different usages or more; this sense has {len(distinct)}")
    seeds = np.full(len(distinct), NOISE)
    for side in (0, 1):  # a few lines hold each side, and the others go to the nearer one
        seeds[np.flatnonzero(halves == side)[: ANCHORS // 2]] = side
    sides = _two_means(points, seeds[copies])
    return 1 - sides if sides.mean() > 0.5 else sides


def _split(labelling: Labelling, correction: Correction) -> Correction:
    word, [sense] = labelling.word, correction.senses
    rows = labelling.rows_in(sense)
    if len(correction.anchors) == 2:
        seeds = np.select([np.isin(rows, anchored(word, each)) for each in correction.anchors], [0, 1], NOISE)
        if not {0, 1} <= set(seeds.tolist()):
            raise InputError(f"one part of the split has no usage in sense {sense}")
        sides = _two_means(unit(word.points[rows]), seeds)
    else:
        sides = _first_cut(word, rows)
    labelling.parts[rows] = len(labelling.owners) + sides
    labelling.owners.append(sense)
    labelling.reshaped.add(sense)
    new = _add_sense(labelling, correction.new)
    return _noted(labelling, replace(correction, new=new), [sense, new])


_STEPS = {"merge": _merge, "split": _split, "rename": _rename, "move": _move, "new": _new}
_STEPS |= {"describe": _describe, "pin": _pin}


def apply(labelling: Labelling, correction: Correction) -> Correction:
    """Give the correction back as it is saved. If it cannot be applied, nothing has changed."""
    word, ids = labelling.word.word, sorted(labelling.ids)
    known = ids + [NOISE] * (correction.edit == "move")
    if unknown := [sense for sense in correction.senses if sense not in known]:
        raise InputError(f"{word!r} has no sense {unknown[0]}; its senses are {', '.join(map(str, ids))}")
    return _STEPS[correction.edit](labelling, replace(correction, word=word, waiting=""))
