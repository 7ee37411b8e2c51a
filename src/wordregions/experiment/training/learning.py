"""Learn an adapter: the cosine of two usages of one word predicts whether they have one sense."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn import functional as F

from wordregions.encoders.adapters.network import DROPPED, Adapter, Surroundings
from wordregions.progress import progress


@dataclass(frozen=True)
class Course:
    steps: int = 320  # more fit English better, and other languages worse
    usages: int = 320  # with senses, in a step
    of_a_word: int = 8  # the most among those
    pairs: int = 32  # of translations, in a step
    rate: float = 1e-3
    decay: float = 0.1
    same_kind: float = 0.3  # the target for two senses in one of WordNet's broad classes, between 0 and 1
    apart: float = 5  # the weight of keeping different words at right angles; else all usages draw together
    translated: float = 0.3  # the weight of the translations


_STATISTICS = 4096  # usages on which the vectors are standardised
_LABELS = "word", "gold", "kind", "language", "form"
_AMBIGUOUS = 4  # how much more often a word with several senses is drawn

Reader = Callable[[np.ndarray], Surroundings]


class Draws:
    """Seeded batches of rows. The translations come last, and the two of a pair follow one another."""

    def __init__(self, lessons: pd.DataFrame, course: Course, seed: int) -> None:
        self.course, self.rng = course, np.random.default_rng(seed)
        is_translation = (lessons["source"] == "am2ico").to_numpy()
        tagged = lessons[~is_translation]
        self.words = [rows.to_numpy() for rows in tagged.groupby("word").groups.values()]
        sizes, senses = tagged.groupby("word").size(), tagged.groupby("word")["gold"].nunique()
        chances = (np.sqrt(sizes.clip(upper=50)) * np.where(senses > 1, _AMBIGUOUS, 1)).to_numpy()
        self.chances = chances / chances.sum()
        self.rarity = lessons.groupby("gold")["gold"].transform("size").to_numpy() ** -0.5
        self.pairs = np.flatnonzero(is_translation).reshape(-1, 2)

    def _of_word(self, rows: np.ndarray) -> np.ndarray:
        chances = self.rarity[rows] / self.rarity[rows].sum()
        return self.rng.choice(rows, min(len(rows), self.course.of_a_word), replace=False, p=chances)

    def __iter__(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        usages = self.course.usages
        while True:
            words = self.rng.choice(len(self.words), min(usages // 2, len(self.words)), False, self.chances)
            tagged = np.concatenate([self._of_word(self.words[word]) for word in words])[:usages]
            yield tagged, self.rng.permutation(self.pairs)[: self.course.pairs].ravel()

    def for_statistics(self) -> np.ndarray:
        """Each language has much the same part in them."""
        tagged = [self.rng.choice(self.words[word]) for word in self.rng.permutation(len(self.words))]
        others = self.rng.permutation(self.pairs[:, 0])[: _STATISTICS * 3 // 4]
        return np.concatenate([others, tagged])[:_STATISTICS].astype(int)


@torch.no_grad()
def _standardise(adapter: Adapter, read: Reader, rows: np.ndarray) -> None:
    """So the untrained adapter starts as a plain cosine in a normalised space."""
    states = torch.cat([adapter.climb(read(part)) for part in np.array_split(rows, 8)]).float()
    adapter.centre, adapter.scale = states.mean(dim=0), states.std(dim=0)
    standard = (states - adapter.centre) / adapter.scale
    with torch.autocast(states.device.type, enabled=False):
        adapter.axes = torch.linalg.eigh(standard.T @ standard).eigenvectors.T[-DROPPED:].contiguous()


def _are_equal(codes: Tensor) -> Tensor:
    return codes[:, None] == codes


def _sense_error(logits: Tensor, labels: Tensor, course: Course) -> Tensor:
    """Over the pairs of usages of one word.

    Those with one sense weigh as much as those with two, both where their inflection differs and where it
    does not. So the inflection alone says nothing of the sense.
    """
    same_word, same_sense, same_kind, _, same_form = map(_are_equal, labels.T)
    targets = torch.where(same_sense, 1, same_kind * course.same_kind)
    errors = F.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    is_pair = same_word.triu(diagonal=1)
    groups = [
        is_pair & sense & form for sense in (same_sense, ~same_sense) for form in (same_form, ~same_form)
    ]
    return torch.stack([errors[group].mean() for group in groups if group.any()]).mean()


def _error(points: Tensor, line: Tensor, labels: Tensor, tagged: int, course: Course) -> Tensor:
    """`labels` are codes of `_LABELS`. The rows from `tagged` on are translations."""
    cosines = points @ points.T
    logits = line[0] * (cosines - line[1])
    error = _sense_error(logits[:tagged, :tagged], labels[:tagged], course)
    is_apart = ~_are_equal(labels[:, 0]) & ~_are_equal(labels[:, 1])
    error = error + course.apart * cosines[is_apart].square().mean()
    if tagged < len(points):
        error = error + course.translated * F.softplus(-logits.diagonal(1)[tagged::2]).mean()
        # A language must have no direction of its own, or all its usages would look more alike.
        in_one_language = (is_apart & _are_equal(labels[:, 3]))[tagged::2, tagged::2]
        error = error + course.apart * cosines[tagged::2, tagged::2][in_one_language].square().mean()
    return error


def learn(adapter: Adapter, lessons: pd.DataFrame, read: Reader, course: Course, seed: int) -> None:
    """`read` gives the surroundings of rows of `lessons`, on the adapter's device."""
    draws, device = Draws(lessons, course, seed), adapter.centre.device
    codes = np.column_stack([pd.factorize(lessons[name])[0] for name in _LABELS])
    is_narrow = read(np.zeros(1, int)).states[0].dtype == torch.bfloat16
    with torch.autocast(device.type, torch.bfloat16, enabled=is_narrow):
        _standardise(adapter, read, draws.for_statistics())
    line = torch.tensor([10.0, 0.45], device=device, requires_grad=True)  # its slope, and where odds are even
    matrices = [each for name, each in adapter.named_parameters() if name.endswith(("up", "down"))]
    others = [each for name, each in adapter.named_parameters() if not name.endswith(("up", "down"))]
    groups = [
        {"params": matrices, "weight_decay": course.decay},
        {"params": [*others, line], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, course.rate, course.steps, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for tagged, translations in progress(islice(draws, course.steps), "Training", course.steps):
        rows = np.concatenate([tagged, translations])
        with torch.autocast(device.type, torch.bfloat16, enabled=is_narrow):
            states = adapter.climb(read(rows))
        labels = torch.from_numpy(codes[rows]).to(device)
        error = _error(adapter.normalise(states), line, labels, len(tagged), course)
        optimiser.zero_grad()
        error.backward()
        optimiser.step()
        schedule.step()
