"""w2g (Vilnis and McCallum, 2015) and w2gm (Athiwaratkun and Wilson, 2017).

A word is a mixture of spherical Gaussians; w2g has one. The energy of two words is the logarithm of the
integral of their densities' product. Training makes it higher, by a margin, for a word and its neighbour than
for the word and a random one. A word has one mixture as a word, and another as a neighbour.
"""

import logging
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

RUN = 11  # consecutive words that are all each other's neighbours, so that a run's energies are one product
RUNS_A_STEP = 256
STRETCH = 2**21  # words that are in memory, and shuffled, at once
MARGIN = 1.0
START_VARIANCE, VARIANCES, LONGEST_MEAN = 0.05, (0.02, 5.0), 3.0

log = logging.getLogger(__name__)


class Mixtures(NamedTuple):
    means: Tensor  # (..., words, components, dimensions)
    variances: Tensor  # (..., words, components)
    log_weights: Tensor  # (..., words, components)


def _unpack(rows: Tensor) -> Mixtures:
    """Each component's parameters are its mean, its log variance and its weight's logit."""
    means, log_variances, logits = rows.split([rows.shape[-1] - 2, 1, 1], dim=-1)
    return Mixtures(means, log_variances[..., 0].exp(), logits[..., 0].log_softmax(-1))


def energy(first: Mixtures, second: Mixtures) -> Tensor:
    """log ∫ f(x) g(x) dx for every f of `first` and g of `second`: (..., words of first, words of second)."""
    *_, components, dimensions = first.means.shape
    # Components before words, so that the sum over them runs over long rows.
    a, b = (each.means.transpose(-2, -3).flatten(-3, -2) for each in (first, second))

    def pairwise(left: Tensor, right: Tensor) -> Tensor:
        return left.mT.flatten(-2)[..., :, None] + right.mT.flatten(-2)[..., None, :]

    squares = (a * a).sum(-1)[..., :, None] + (b * b).sum(-1)[..., None, :] - 2 * a @ b.mT
    spread = pairwise(first.variances, second.variances)
    terms = -0.5 * (dimensions * (2 * math.pi * spread).log() + squares / spread)
    if components == 1 == second.means.shape[-2]:
        return terms
    terms = terms + pairwise(first.log_weights, second.log_weights)
    terms = terms.unflatten(-1, (second.means.shape[-2], -1)).unflatten(-3, (components, -1))
    return terms.logsumexp(dim=(-4, -2))


class _Table:
    """Every word's parameters. A step of Adagrad touches only the words of its batch."""

    def __init__(self, words: int, components: int, dimensions: int, rng: np.random.Generator) -> None:
        rows = np.zeros((words, components, dimensions + 2), np.float32)
        rows[..., :-2] = rng.uniform(-1, 1, rows[..., :-2].shape) * math.sqrt(3 / dimensions)
        rows[..., -2] = math.log(START_VARIANCE)
        self.rows, self.squares = torch.from_numpy(rows), torch.full(rows.shape, 1e-6)

    def take(self, ids: np.ndarray) -> Mixtures:
        distinct, places = map(torch.from_numpy, np.unique(ids.ravel(), return_inverse=True))
        self.ids, self.taken = distinct.long(), self.rows.index_select(0, distinct).requires_grad_()
        return _unpack(self.taken.index_select(0, places).unflatten(0, ids.shape))

    @torch.no_grad()
    def step(self, rate: float) -> None:
        gradient = self.taken.grad
        assert gradient is not None
        squares = self.squares.index_select(0, self.ids).addcmul_(gradient, gradient)
        self.squares.index_copy_(0, self.ids, squares)
        rows = self.taken.addcmul_(gradient, squares.rsqrt_(), value=-rate)
        rows[..., :-2] *= (LONGEST_MEAN / rows[..., :-2].norm(dim=-1, keepdim=True)).clamp_(max=1)
        rows[..., -2].clamp_(*map(math.log, VARIANCES))
        self.rows.index_copy_(0, self.ids, rows)


def _batches(ids: np.ndarray, chances: np.ndarray, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """One pass over the text, each word kept by its chance, as batches of shape (runs, RUN)."""
    for start in rng.permutation(range(0, len(ids), STRETCH)):
        kept = np.asarray(ids[start : start + STRETCH])
        kept = kept[rng.random(len(kept)) < chances[kept]]
        runs = rng.permutation(kept[: len(kept) // RUN * RUN].reshape(-1, RUN))
        yield from (runs[first : first + RUNS_A_STEP] for first in range(0, len(runs), RUNS_A_STEP))


def train(
    ids: np.ndarray,
    counts: np.ndarray,
    components: int,
    dimensions: int,
    epochs: int,
    subsample: float,
    rate: float,
    seed: int,
) -> Mixtures:
    """The mixtures of the words that `ids` numbers, each one's heaviest component first."""
    rng, shares = np.random.default_rng(seed), counts / counts.sum()
    chances = np.sqrt(subsample / shares) + subsample / shares  # as in word2vec
    noise = np.cumsum(shares**0.75)
    words, neighbours = (_Table(len(counts), components, dimensions, rng) for _ in range(2))
    others = 1 - torch.eye(RUN)
    for epoch in range(1, epochs + 1):
        total, pairs = 0.0, 0
        for runs in _batches(ids, chances, rng):
            random = noise.searchsorted(rng.random(runs.shape) * noise[-1])
            true, false = energy(words.take(runs), neighbours.take(np.hstack([runs, random]))).chunk(2, -1)
            loss = ((MARGIN - true + false).relu() * others).sum()
            loss.backward()
            words.step(rate)
            neighbours.step(rate)
            total, pairs = total + loss.item(), pairs + runs.size * (RUN - 1)
        log.info("epoch %d of %d: loss %.4f", epoch, epochs, total / max(pairs, 1))
    order = words.rows[..., -1:].argsort(dim=1, descending=True, stable=True)
    return _unpack(words.rows.take_along_dim(order, dim=1))
