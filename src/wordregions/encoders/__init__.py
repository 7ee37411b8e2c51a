"""Encoders turn a word in its context into one vector per layer. Importing this does not import torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Protocol

import numpy as np

from wordregions.usages import Occurrence as Occurrence

MASK = "[MASK]"  # an occurrence of exactly this is a slot: it is encoded as the model's mask token


@dataclass(frozen=True)
class EncoderSettings:
    """Everything that decides an occurrence's vectors. Layer 0 is the embedding layer.

    With the id of an `adapter`, its sense vector comes before the layers' vectors.
    """

    model: str
    layers: tuple[int, ...]
    revision: str = "main"
    max_tokens: int = 512
    precision: str = "auto"
    kind: str = "transformer"
    adapter: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "layers", tuple(self.layers))  # JSON gives a list


class Encoder(Protocol):
    arithmetic: str  # the precision and device in use, for the record

    def encode(self, occurrences: Sequence[Occurrence]) -> np.ndarray:
        """Float32 vectors of shape (layers, occurrences, dimensions)."""


ENCODERS = {
    "transformer": "wordregions.encoders.transformer:TransformerEncoder",
    "small": "wordregions.encoders.small.encoder:SmallEncoder",
    "elmo": "wordregions.encoders.elmo.encoder:ElmoEncoder",
    "allennlp": "wordregions.encoders.elmo.reference:AllenNlpEncoder",
}


def load_encoder(settings: EncoderSettings, device: str = "auto", threads: int | None = None) -> Encoder:
    return resolve_name(ENCODERS[settings.kind])(settings, device, threads)
