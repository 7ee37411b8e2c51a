"""The settings of the method `best`, with their defaults. config.yaml explains each, under `best`."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from wordregions.errors import InputError

# Each slot's template. They are English.
TEMPLATES = {
    "synonym": '"{word}" means "[MASK]".',
    "kind": "a {word} or some other [MASK].",
    "peer": "either {word} or [MASK].",
    "opposite": "the opposite of {word} is [MASK].",
    "part": "the [MASK] of the {word}.",
}
SLOTS = tuple(TEMPLATES)
_SHARES = ("split", "min_share", "unknown", "own")


@dataclass(frozen=True)
class Recipe:
    # These shape the senses.
    drop: int = 7
    sense_layers: int = 2
    split: float = 0.25
    min_share: float = 0.05
    prior: float = 2
    # These only score them.
    focus: float = 20
    unknown: float = 0.2
    own: float = 0.5
    word_layers: int = 3
    sharpness: float = 10
    synonym: float = 0.4
    kind: float = 0.8
    peer: float = -0.8
    opposite: float = -0.4
    hypernym_reverse: float = 0.25
    hypernym_peer: float = 0
    normalise: bool = True  # False is for the ablation


GRANULARITIES = {"coarse": Recipe(), "fine": Recipe(split=0.35)}


def recipe_for(granularity: str, **changes: Any) -> Recipe:
    if granularity not in GRANULARITIES:
        raise InputError(f"granularity must be {' or '.join(GRANULARITIES)}, not {granularity!r}")
    if unknown := sorted(changes.keys() - vars(Recipe()).keys()):
        raise InputError(f"the recipe has no key {unknown[0]!r}; see best.recipe in config.yaml")
    for name, value in changes.items():
        if not isinstance(value, Real) or (name in _SHARES and not 0 <= float(value) <= 1):
            raise InputError(f"{name} must be a number{' from 0 to 1' * (name in _SHARES)}, not {value!r}")
    return replace(
        GRANULARITIES[granularity], **{name: np.array(value).item() for name, value in changes.items()}
    )


def nearest_granularity(recipe: Recipe) -> tuple[str, dict[str, Any]]:
    """The granularity and the fewest changes that give `recipe`."""
    changes = {name: dict(vars(recipe).items() - vars(each).items()) for name, each in GRANULARITIES.items()}
    return min(changes.items(), key=lambda item: len(item[1]))
