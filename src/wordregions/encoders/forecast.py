"""Say how long encoding will take, before any model is loaded."""

import time
from collections.abc import Sequence

import numpy as np
import torch

from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.encoders.adapters.network import TOKENS
from wordregions.encoders.hardware import choose_device, choose_dtype
from wordregions.encoders.linear import for_many_rows
from wordregions.encoders.models import tokenizer_of
from wordregions.encoders.small import weights_run
from wordregions.encoders.transformer import BATCH_TOKENS

_WIDTH, _ROUNDS = 768, 4
_COUNTED = 200  # texts, whose tokens stand for those of all
_IN_PRODUCTS = 0.8  # the share of an encoder's time that goes to matrix products


def weights_a_second(precision: str, device: str, threads: int | None) -> float:
    """How many multiplications by a weight an encoder makes here, from a trial of a tenth of a second."""
    if threads:
        torch.set_num_threads(threads)
    chosen = choose_device("cpu" if precision == "int8" else device)
    dtype = choose_dtype("auto" if precision == "int8" else precision, chosen)
    product = for_many_rows(torch.ones(_WIDTH, _WIDTH), torch.zeros(_WIDTH), chosen, dtype)
    rows, seconds = torch.ones(BATCH_TOKENS[chosen.type], _WIDTH, device=chosen, dtype=dtype), []
    for _ in range(_ROUNDS):
        started = time.perf_counter()
        product(rows)[0, 0].item()  # `item` waits for a GPU
        seconds.append(time.perf_counter() - started)
    return _IN_PRODUCTS * rows.numel() * _WIDTH / min(seconds)


def weights_for(encoder: EncoderSettings, occurrences: Sequence[Occurrence]) -> float:
    """How many multiplications by a weight these take. A sentence that is read whole counts once."""
    if not occurrences:
        return 0
    if encoder.kind == "small":
        return len(occurrences) * encoder.max_tokens * weights_run(encoder)
    texts = (
        [each.text for each in occurrences]
        if encoder.adapter
        else sorted({each.text for each in occurrences})
    )
    step = max(len(texts) // _COUNTED, 1)
    pieces = tokenizer_of(encoder.model, encoder.revision)(texts[::step], verbose=False)["input_ids"]
    lengths = np.minimum(list(map(len, pieces)), TOKENS if encoder.adapter else encoder.max_tokens)
    return float(len(texts) * lengths.mean() * weights_run(encoder))


def in_words(seconds: float) -> str:
    """Rounded, as a forecast is rough."""
    if seconds < 55:
        return f"about {max(round(seconds / 10), 1) * 10} seconds"
    if seconds < 90:
        return "about a minute"
    return f"about {seconds / 60:.0f} minutes" if seconds < 5400 else f"about {seconds / 3600:,.0f} hours"
