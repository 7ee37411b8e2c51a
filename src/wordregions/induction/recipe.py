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
_SHARES = ("merge", "min_share", "by_space", "by_substitutes", "by_lens", "unknown", "own")
ABLATED = ("normalise", "plain_forms", "cue")  # no config sets these


@dataclass(frozen=True)
class Recipe:
    # These shape the senses.
    drop: int = 7
    sense_layers: int = 2
    merge: float = 0.8
    most_senses: int = 6
    min_share: float = 0.01
    by_space: float = 0.2
    by_substitutes: float = 0.35
    by_lens: float = 0.45
    prior: float = 2
    # These only score them.
    focus: float = 20
    unknown: float = 0.2
    own: float = 0.5
    word_layers: int = 3
    sharpness: float = 10
    synonym: float = 0.8
    kind: float = 0.8
    peer: float = -0.8
    opposite: float = -0.4
    hypernym_reverse: float = 0.25
    hypernym_peer: float = 0.25
    # False is for the ablations.
    normalise: bool = True
    plain_forms: bool = True
    cue: bool = True


GRANULARITIES = {"coarse": Recipe(), "fine": Recipe(merge=0.9, most_senses=12)}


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


def changes_from(granularity: str, recipe: Recipe) -> dict[str, Any]:
    """The values with which `recipe_for` gives `recipe`."""
    return dict(sorted(vars(recipe).items() - vars(GRANULARITIES[granularity]).items()))
