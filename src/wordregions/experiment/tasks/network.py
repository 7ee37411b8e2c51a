"""Lexical relations: a network on the two words' matched regions and on measures of the pair."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from wordregions.encoders.hardware import choose_dtype
from wordregions.induction.measures import Measures, Profile
from wordregions.induction.recipe import SLOTS
from wordregions.induction.vectors import unit

BATCH = 256
FEWEST_STEPS = 100  # a small set gets more epochs
DROPOUT = 0.3
LEARNING_RATE = 1e-3
WEIGHT_DECAY = 0.1
MEASURE_SCALE = 6  # a few dozen measures stand beside thousands of coordinates


class Features(NamedTuple):
    vectors: torch.Tensor  # (pairs, 2 words, coordinates), each of variance near 1
    measures: torch.Tensor  # (pairs, measures)


def _describe(
    first: Profile, second: Profile, measures: Measures, uses_extent: bool
) -> tuple[np.ndarray, np.ndarray]:
    matching = measures.matching(first, second).astype(np.float32)
    matched = np.stack(
        [unit(matching.sum(axis=1) @ first.centres), unit(matching.sum(axis=0) @ second.centres)]
    )
    vectors = [unit(matched[:, -measures.recipe.word_layers :].sum(axis=1))]
    values = [(matched[0] * matched[1]).sum(axis=1), np.log1p([first.frequency, second.frequency])]
    if len(first.slots):
        slots = unit(np.stack([first.slots, second.slots]) - measures.space.slot_centres)
        vectors.append(slots[:, SLOTS.index("kind")])
        values.append((slots[0] * slots[1]).sum(axis=1))
        for centred in (False, True):
            values += [measures.fits(first, second, centred), measures.fits(second, first, centred)]
    if uses_extent:
        inclusions = measures.inclusion(first, second), measures.inclusion(second, first)
        radii = first.shares @ first.extents, second.shares @ second.extents
        values.append([measures.overlap(first, second), *inclusions, np.subtract(*inclusions), *radii])
    return (np.hstack(vectors) * vectors[0].shape[1] ** 0.5).astype(np.float16), np.concatenate(values)


def features(
    splits: Sequence[list[tuple[Profile, Profile]]], measures: Measures, uses_extent: bool
) -> list[Features]:
    """Each split's input, with the measures standardised on the first one, the training split."""
    by_split = ([_describe(*pair, measures, uses_extent) for pair in split] for split in splits)
    described = [list(map(np.stack, zip(*pairs, strict=True))) for pairs in by_split]
    centre, scale = described[0][1].mean(axis=0), described[0][1].std(axis=0).clip(1e-6) / MEASURE_SCALE
    return [
        Features(torch.from_numpy(vectors), torch.from_numpy((values - centre) / scale).float())
        for vectors, values in described
    ]


def _input(pairs: Features, rows: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    first, second = pairs.vectors[rows].to(dtype).unbind(1)
    return torch.cat([first, second, first * second, pairs.measures[rows].to(dtype)], dim=1)


class Network(nn.Module):
    """One hidden layer: ReLU units on the whole input, and as many products of the two words' projections."""

    def __init__(self, coordinates: int, width: int, hidden: int, classes: int) -> None:
        super().__init__()
        self.whole = nn.Linear(width, hidden)
        self.first, self.second = nn.Linear(coordinates, hidden), nn.Linear(coordinates, hidden)
        self.output = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(2 * hidden, classes))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        first, second, *_ = x.split(self.first.in_features, dim=1)
        return self.output(torch.cat([self.whole(x).relu(), self.first(first) * self.second(second)], dim=1))


def _train(pairs: Features, labels: torch.Tensor, options: dict, dtype: torch.dtype) -> nn.Module:
    coordinates = pairs.vectors.shape[2]
    width = 3 * coordinates + pairs.measures.shape[1]
    network = Network(coordinates, width, options["hidden"], int(labels.max()) + 1)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    batches = -(-len(labels) // BATCH)
    epochs = max(options["epochs"], FEWEST_STEPS // batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=epochs * batches)
    for _ in range(epochs):
        for rows in torch.randperm(len(labels)).split(BATCH):
            kept = ((torch.rand(width) > DROPOUT) / (1 - DROPOUT)).to(dtype)  # one draw serves the batch
            with torch.autocast("cpu", torch.bfloat16, enabled=dtype == torch.bfloat16):
                logits = network(_input(pairs, rows, dtype) * kept)
            optimiser.zero_grad()
            nn.functional.cross_entropy(logits.float(), labels[rows]).backward()
            optimiser.step()
            schedule.step()
    return network.eval()


def classify(
    train: Features, labels: np.ndarray, others: Sequence[Features], options: dict
) -> list[np.ndarray]:
    """Train `options["members"]` networks, and label `others` by their mean probabilities."""
    torch.manual_seed(options["seed"])
    classes, codes = np.unique(labels, return_inverse=True)
    dtype = choose_dtype(options["precision"], torch.device("cpu"))
    networks = [_train(train, torch.from_numpy(codes), options, dtype) for _ in range(options["members"])]

    @torch.inference_mode()
    def predict(pairs: Features) -> np.ndarray:
        parts = torch.arange(len(pairs.vectors)).split(BATCH)
        batches = (_input(pairs, rows, torch.float32) for rows in parts)
        votes = [torch.stack([network(batch).softmax(1) for network in networks]).sum(0) for batch in batches]
        return classes[torch.cat(votes).argmax(1).numpy()]

    return list(map(predict, others))
