"""How a model's senses were found, which is also how new usages must be read."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wordregions.encoders import EncoderSettings
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.induction.clusterers import Setting
from wordregions.induction.measures import Measures
from wordregions.induction.own_forms import OwnForms
from wordregions.induction.presets import DEFAULT_PRESET
from wordregions.induction.recipe import Recipe
from wordregions.induction.signatures import Signer
from wordregions.induction.space import join_layers
from wordregions.induction.vectors import unit
from wordregions.queries import Matching
from wordregions.usages import Usages

if TYPE_CHECKING:  # it brings pandas, which a look-up does without
    from wordregions.encoders.source import VectorSource
    from wordregions.induction.encoding import Encoding

# Keys of the recipe that set a word's number of senses, and those that only compare words.
_MAY_DIFFER = {"merge", "most_senses", "min_share", "word_layers", "sharpness"}
_MAY_DIFFER |= {"synonym", "kind", "peer", "opposite", "hypernym_reverse", "hypernym_peer"}


def check_device(device: str) -> str:
    if device not in ("auto", "cpu", "cuda", "mps"):
        raise InputError(f"device must be auto, cpu, cuda or mps, not {device!r}")
    return device


@dataclass
class Arguments:
    """Those of `SenseModel` that the rest of a `Method` does not show."""

    granularity: str
    recipe: dict[str, Any]
    templates: dict[str, str] | None
    preset: str = DEFAULT_PRESET


@dataclass(eq=False)
class Runtime:
    """Where the encoder runs. None of it is saved."""

    own: Any = None  # the user's own encoder
    store: StrPath | None = None
    device: str = "auto"
    threads: int | None = None
    last: "Encoding | None" = None

    def encoding(self, encoder: Any, language: str, adapt: bool = False) -> "Encoding":
        from wordregions.induction.encoding import encoding_for

        self.last = encoding_for(encoder, language, self.store, self.device, self.threads, self.last, adapt)
        return self.last


@dataclass(frozen=True, eq=False)
class Method:
    encoder: EncoderSettings
    language: str
    matching: Matching
    clustering: Setting
    measures: Measures | None  # the paper's methods have no space,
    signer: Signer | None  # and no signatures
    arguments: Arguments
    runtime: Runtime = field(default_factory=Runtime)
    has_wordnet: bool = False  # whether that is the inventory of the words that are added later

    @property
    def recipe(self) -> Recipe | None:
        return self.measures.recipe if self.measures else None

    @property
    def own_forms(self) -> OwnForms:
        return self.signer.own_forms if self.signer else {}

    @property
    def encoding(self) -> "Encoding":
        return self.runtime.encoding(self.runtime.own or self.encoder, self.language)

    def small_source(self) -> "VectorSource | None":
        """The paper's methods have no confidence by which to tell a safe estimate."""
        return self.encoding.small_source(self.language) if self.signer else None

    def encode(self, usages: Usages) -> np.ndarray:
        """The encoder's vectors (usages, layers, dimensions). This loads it."""
        return self.encoding.vectors(usages, self.signer.forms if self.signer else None)

    def project(self, vectors: np.ndarray) -> np.ndarray:
        """The encoder's vectors as *points*: (usages, layers, dimensions) in the space."""
        return self.measures.space.project(vectors) if self.measures else vectors[:, -1:].astype(np.float32)

    def joined(self, points: np.ndarray) -> np.ndarray:
        """Points as they are clustered: (usages, dimensions)."""
        return join_layers(points, self.measures.recipe.sense_layers if self.measures else 1)

    def substitutes(self, word: str, vectors: np.ndarray) -> np.ndarray:
        return self.signer.substitutes(word, vectors) if self.signer else np.empty((len(vectors), 0))

    def sign(self, vectors: np.ndarray, points: np.ndarray, substitutes: np.ndarray) -> np.ndarray:
        """What the usages' senses are judged by. In the paper's methods, that is their vectors."""
        joined = self.joined(points)
        return self.signer.sign(vectors, joined, substitutes) if self.signer else joined

    def sense_vectors(self, usages: Usages) -> np.ndarray:
        """Each usage's signature, of length 1. This loads the encoder."""
        vectors, by_word = self.encode(usages), []
        for word, rows in usages.rows.items():
            own = vectors[rows]
            by_word.append(self.sign(own, self.project(own), self.substitutes(word, own)))
        order = np.argsort(np.concatenate(list(usages.rows.values())))
        return unit(np.concatenate(by_word)[order])

    def is_like(self, other: "Method") -> bool:
        """Whether senses that were found by the two can stand in one model."""

        def essentials(method: Method) -> tuple:
            values = vars(method.recipe) if method.recipe else {}
            recipe = {key: value for key, value in values.items() if key not in _MAY_DIFFER}
            space = (
                [each.tobytes() for each in vars(method.measures.space).values()] if method.measures else []
            )
            return method.encoder, method.language, recipe, space

        return essentials(self) == essentials(other)

    def with_encoder(self, encoder: Any) -> "Method":
        """`encoder` is the new place of a local model that has moved, or else the user's own encoder."""
        if not isinstance(encoder, str | Path):
            if self.encoder.revision:
                raise InputError(
                    f"these senses were found with {self.encoder.model}, not with {encoder!r:.60}"
                )
            return replace(self, runtime=replace(self.runtime, own=encoder))
        if not Path(self.encoder.model).is_absolute():
            raise InputError(
                f"these senses were found with {self.encoder.model}; only a local model can be moved"
            )
        moved = replace(self.encoder, model=str(Path(encoder).expanduser().resolve()))
        return replace(self, encoder=moved, signer=self.signer and replace(self.signer, encoder=moved))
