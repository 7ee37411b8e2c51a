"""How sure a small encoder's estimate must be to stand. Any other usage goes to the full encoder."""

from typing import NamedTuple

import numpy as np

from wordregions.errors import InputError


class Preset(NamedTuple):
    sure: float  # the least probability of the likeliest sense, among the known ones
    strangest: float  # the highest `Strangeness`

    def accepts(self, chances: np.ndarray, strangeness: np.ndarray | float = 0) -> np.ndarray:
        """`chances` have a row for each usage: of each sense, then of none."""
        known, unknown = chances[:, :-1], chances[:, -1]
        is_familiar = (strangeness <= self.strangest) & (unknown <= 0.5)
        return (known.max(axis=1) >= self.sure * known.sum(axis=1)) & is_familiar


# They were chosen on CoarseWSD-20 train, DWUG DE Sense and RUSSE bts-rnc.
PRESETS = {"exact": None, "balanced": Preset(0.85, 1.8), "fast": Preset(0.6, np.inf)}
DEFAULT_PRESET = "balanced"


def check_preset(preset: str) -> str:
    if not isinstance(preset, str) or preset not in PRESETS:
        raise InputError(f"preset must be one of {', '.join(PRESETS)}, not {preset!r}")
    return preset
