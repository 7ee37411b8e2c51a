"""The small encoders, which read a few words around a usage at a fourteenth of the default's cost."""

import json
from functools import cache
from pathlib import Path

from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import model_folder, pin_model

# Their layers and windows were chosen on development data. A saved model keeps some of their vectors, so a
# change here is a change of its format.
ENGLISH = EncoderSettings(
    "sentence-transformers/all-MiniLM-L6-v2",
    layers=(6,),
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    max_tokens=20,
    kind="small",
)
MULTILINGUAL = EncoderSettings(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    layers=(8,),
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    max_tokens=24,
    kind="small",
)
_LEAST_WEIGHTS = 4e7  # of an encoder beside which a small one saves time; BERT-base has twice as many


def small_encoder_in(language: str) -> EncoderSettings:
    return ENGLISH if language == "en" else MULTILINGUAL


@cache
def width_of(encoder: EncoderSettings) -> int:
    """0 for an architecture that does not tell."""
    config = json.loads((model_folder(encoder.model, encoder.revision) / "config.json").read_bytes())
    return next((config[key] for key in ("hidden_size", "dim", "d_model", "n_embd") if key in config), 0)


def weights_run(encoder: EncoderSettings) -> int:
    """How many weights a token passes, in layers of the usual shape."""
    return 12 * width_of(encoder) ** 2 * max(encoder.layers)


def small_encoder_for(encoder: EncoderSettings, language: str) -> EncoderSettings | None:
    """None beside a model that is small itself, or that lies in a folder, as its user may be offline."""
    is_from_hub = encoder.kind == "transformer" and not Path(encoder.model).is_absolute()
    return small_encoder_in(language) if is_from_hub and weights_run(encoder) >= _LEAST_WEIGHTS else None


def fetch_small_encoder(encoder: EncoderSettings, language: str) -> None:
    """Before a cluster's jobs start, as compute nodes may have no network."""
    if small := small_encoder_for(encoder, language):
        pin_model(small)
