"""Let the senses of a rebuild keep the ids of the senses that they continue."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa

from wordregions.induction.vectors import NOISE, unit
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.summary import summarise
from wordregions.model.word_senses import WordSenses

FEWEST_VOTES = 3  # usages that are in both builds
LOWEST_COSINE = 0.6  # between the vectors of a sense and its heir


def uncorrected(lexicon: Lexicon) -> Lexicon:
    corrected = {each.word for each in lexicon.corrections if not each.waiting}
    words = [summarise(Labelling(lexicon[word]), lexicon.method) for word in corrected]
    return replace(lexicon.with_words(words), corrections=())


def _directions(lexicon: Lexicon, word: WordSenses) -> np.ndarray:
    return unit(lexicon.method.joined(unit(word.summary.vectors.astype(np.float32))))


def _heirs(old: WordSenses, new: WordSenses, cosines: np.ndarray | None) -> dict[int, int]:
    """The old id of each new sense that continues one. Where two have become one, it is the larger's.

    A key settles it. Otherwise the usages that were sampled again vote. A few can mislead, so under half
    count only if the `cosines` (old senses, new senses) give no answer.
    """
    before, after = (dict(zip(each.lines, each.labels.tolist(), strict=True)) for each in (old, new))
    moves = [(sense, after[line]) for line, sense in before.items() if after.get(line, NOISE) != NOISE]
    ids = {each.key: sense for sense, each in old.found.listed.items()}
    heirs = {sense: ids[each.key] for sense, each in new.found.listed.items() if each.key in ids}
    for place, (sense, size) in enumerate(
        zip(old.summary.ids, old.summary.senses["size"].to_pylist(), strict=True)
    ):
        if not size or sense in heirs.values():
            continue
        votes = Counter(to for source, to in moves if source == sense)
        if 2 * votes.total() < size and cosines is not None and cosines[place].max() >= LOWEST_COSINE:
            heirs.setdefault(new.summary.ids[cosines[place].argmax()], sense)
        elif votes.total() >= min(FEWEST_VOTES, size):
            heirs.setdefault(votes.most_common(1)[0][0], sense)
    return heirs


def _renumbered(word: WordSenses, heirs: dict[int, int], unused: int) -> WordSenses:
    ids = dict(heirs)
    for sense in word.summary.ids:
        if sense not in ids:
            ids[sense], unused = unused, unused + 1
    labels = np.array([ids.get(label, NOISE) for label in word.labels.tolist()], int)
    senses = word.summary.senses
    for name in ("id", "parent"):
        column = pa.array(list(map(ids.get, senses[name].to_pylist())), pa.int32())
        senses = senses.set_column(senses.column_names.index(name), name, column)
    return replace(
        word,
        labels=labels,
        found=word.found._replace(
            labels=labels,
            names={ids[sense]: name for sense, name in word.found.names.items()},
            unused_id=unused,
            listed={ids[sense]: each for sense, each in word.found.listed.items()},
        ),
        given=[
            each._replace(labels=labels, senses=[sense | {"id": ids[sense["id"]]} for sense in each.senses])
            for each in word.given[:1]
        ],
        summary=word.summary._replace(senses=senses, unused_id=unused),
    )


def with_ids_of(earlier: Lexicon, lexicon: Lexicon) -> Lexicon:
    """Without corrections. A new sense gets an id that the word has never had, not even by a correction."""
    before, after, words = uncorrected(earlier), uncorrected(lexicon), []
    has_same_encoder = before.method.encoder.revision == after.method.encoder.revision
    for word in sorted(set(before.words) & set(after.words)):
        old, new = _directions(before, before[word]), _directions(after, after[word])
        is_comparable = has_same_encoder and old.shape[1] == new.shape[1]
        if heirs := _heirs(before[word], after[word], old @ new.T if is_comparable else None):
            words.append(_renumbered(after[word], heirs, earlier.summary(word).unused_id))
    return after.with_words(words)
