"""The lens: a linear map, learnt from sense labels, under which two usages of one sense look alike.

It serves all words, and holds nothing about any one of them. experiment/training/lens.py makes it.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save

from wordregions.encoders import EncoderSettings
from wordregions.files import StrPath, atomic
from wordregions.induction.space import Space
from wordregions.induction.vectors import unit

SHIPPED = Path(__file__).with_name("lenses")


def _describe(encoder: EncoderSettings) -> str:
    return json.dumps({"revision": encoder.revision, "layers": sorted(encoder.layers)})


@dataclass(frozen=True, eq=False)
class Lens:
    # The first three are those of a space, in its highest layers. A model may have another space.
    centre: np.ndarray
    scale: np.ndarray
    axes: np.ndarray
    matrix: np.ndarray  # (layers × dimensions, width)

    def inputs(self, vectors: np.ndarray) -> np.ndarray:
        """The encoder's vectors (n, layers, dimensions) in that space, with the layers end to end."""
        space = Space(self.centre, self.scale, self.axes, np.empty(0), np.empty(0))
        return space.project(vectors[:, -len(self.centre) :]).reshape(len(vectors), self.centre.size)

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return unit(self.inputs(vectors) @ self.matrix)

    def to_bytes(self, encoder: EncoderSettings) -> bytes:
        arrays = vars(self) | {"matrix": np.ascontiguousarray(self.matrix, np.float16)}
        return save(arrays, {"serves": _describe(encoder)})

    def save(self, path: StrPath, encoder: EncoderSettings) -> None:
        with atomic(path) as draft:
            draft.write_bytes(self.to_bytes(encoder))

    @classmethod
    def load(cls, path: StrPath) -> "Lens | None":
        """None if the file is that of a model without a lens."""
        arrays = {name: array.astype(np.float32) for name, array in load_file(path).items()}
        return cls(**arrays) if arrays else None


def shipped_lens(encoder: EncoderSettings) -> Lens | None:
    for path in SHIPPED.glob("*.safetensors"):
        with safe_open(path, "numpy") as saved:
            if saved.metadata()["serves"] == _describe(encoder):
                return Lens.load(path)
    return None
