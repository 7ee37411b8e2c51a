"""Learn the lens: the cosine under it predicts whether two usages of one word have one sense."""

import logging
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd
import torch
from torch.nn import functional as F

from wordregions.encoders import Occurrence
from wordregions.encoders.source import VectorSource
from wordregions.errors import InputError
from wordregions.induction.background import background_for
from wordregions.induction.lens import Lens
from wordregions.induction.recipe import Recipe
from wordregions.induction.samples import templates_for
from wordregions.induction.space import Space
from wordregions.induction.vectors import spread
from wordregions.progress import progress
from wordregions.spelling import headword
from wordregions.usages import Usages

LAYERS, WIDTH = 3, 256
STEPS, WORDS, USAGES = 400, 96, 8  # a step takes so many usages of each of so many words
RATE, DECAY, DROPOUT = 1e-3, 0.05, 0.5
APART = 5  # the weight of keeping different words at right angles, without which all usages draw together
_STATISTICS = 20_000  # usages from which the start is taken

log = logging.getLogger(__name__)


def training_rows(tagged: pd.DataFrame, scored: Collection[str]) -> pd.DataFrame:
    """The usages of the words that have two or more, and that no benchmark scores."""
    is_scored = tagged["word"].map(headword).isin(set(scored))
    rows = tagged[~is_scored & (tagged["source"] != "definition")]
    rows = rows[rows.duplicated("word", keep=False)].reset_index(drop=True)
    if rows.empty:
        raise InputError("no word is left to train the lens on")
    log.info(
        "Training on %d usages of %d words, without %d words", len(rows), rows["word"].nunique(), len(scored)
    )
    return rows


def _untrained(vectors: np.ndarray, space: Space) -> Lens:
    """It keeps the principal axes, and so starts near the plain cosine."""
    lens = Lens(space.centre[-LAYERS:], space.scale[-LAYERS:], space.axes[-LAYERS:], np.empty(0))
    inputs = lens.inputs(vectors[spread(len(vectors), _STATISTICS)])
    return replace(lens, matrix=np.linalg.eigh(inputs.T @ inputs)[1][:, ::-1][:, :WIDTH].copy())


def _draw(words: list[np.ndarray], chances: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Rows (WORDS, USAGES). A word with too few usages repeats them."""
    chosen = rng.choice(len(words), WORDS, p=chances)
    return np.stack([np.resize(rng.permutation(words[index]), USAGES) for index in chosen])


def fit_lens(vectors: np.ndarray, words: pd.Series, senses: pd.Series, space: Space, seed: int) -> Lens:
    """Logistic regression of "same sense" on the cosine, over pairs of usages of one word."""
    torch.manual_seed(seed)
    rng, start, gold = np.random.default_rng(seed), _untrained(vectors, space), pd.factorize(senses)[0]
    by_word = list(words.groupby(words).indices.values())
    chances = np.sqrt([min(len(rows), 100) for rows in by_word])
    matrix = torch.tensor(start.matrix, requires_grad=True)
    line = torch.tensor([8.0, 0.5], requires_grad=True)  # its slope, and the cosine at which odds are even
    groups = [{"params": [matrix], "weight_decay": DECAY}, {"params": [line], "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [RATE, 10 * RATE], STEPS, pct_start=0.1)
    for _ in progress(range(STEPS), "Training the lens", STEPS):
        rows = _draw(by_word, chances / chances.sum(), rng)
        inputs = torch.from_numpy(start.inputs(vectors[rows.ravel()])).view(WORDS, USAGES, -1)
        points = F.normalize(F.dropout(inputs, DROPOUT) @ matrix, dim=-1)
        logits = line[0] * (points @ points.mT - line[1])
        is_same = torch.from_numpy(gold[rows][:, :, None] == gold[rows][:, None])
        is_pair = torch.from_numpy(rows[:, :, None] != rows[:, None])
        error = F.binary_cross_entropy_with_logits(logits[is_pair], is_same[is_pair].float())
        across_words = (points * points.roll(1, dims=0)).sum(dim=-1)
        optimiser.zero_grad()
        (error + APART * across_words.square().mean()).backward()
        optimiser.step()
        schedule.step()
    return replace(start, matrix=matrix.detach().numpy())


def train_lens(rows: pd.DataFrame, source: VectorSource, seed: int) -> Lens:
    """Usages are encoded as they are written, so the lens also learns to pass over inflection."""
    usages = list(map(Occurrence, *(rows[name].tolist() for name in Occurrence._fields)))
    source.fill(sorted(usages))
    templates = templates_for(source.settings, "en", None)
    space = background_for(Usages.from_frame(rows[:0]), source, "en", Recipe(), templates).space
    return fit_lens(source.read(usages), rows["word"], rows["gold"], space, seed)
