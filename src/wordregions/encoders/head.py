"""Decode last-layer vectors with a model's masked-word head."""

from functools import lru_cache
from typing import Any

import numpy as np
import regex
import torch
import transformers

from wordregions.encoders import EncoderSettings
from wordregions.encoders.hardware import choose_dtype
from wordregions.encoders.linear import Linear
from wordregions.encoders.models import load_pretrained, model_folder, tokenizer_of
from wordregions.spelling import plain

SHORTEST = 3  # letters of a word that is worth a guess
_BATCH, _ROW_STEP = 256, 8  # a kernel is compiled for each shape, so row counts are rounded up
_CPU = torch.device("cpu")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


def _whole_words(tokenizer: Any) -> list[str]:
    """Each entry of the vocabulary, if it is made of letters and starts a word; otherwise ""."""
    first = tokenizer.encode("a", add_special_tokens=False)
    pairs = tokenizer.backend_tokenizer.decode_batch([[*first, index] for index in range(len(tokenizer))])
    words = (pair.strip().partition(" ")[2] for pair in pairs)
    return [plain(word) if _LETTERS.fullmatch(word) else "" for word in words]


def _tune_decoder(decoder: Any, dtype: torch.dtype) -> None:
    """The product with the whole vocabulary is nearly all of the head's work, so it is tuned."""
    if not isinstance(decoder, torch.nn.Linear):
        return
    bias = torch.zeros(decoder.out_features) if decoder.bias is None else decoder.bias
    product = Linear(decoder.weight, bias, _CPU, dtype)

    def forward(states: torch.Tensor) -> torch.Tensor:
        rows = torch.nn.functional.pad(states[0], (0, 0, 0, -states.shape[1] % _ROW_STEP))
        return product(rows.to(dtype))[None, : states.shape[1]].float()

    vars(decoder)["forward"] = forward


class Head:
    @torch.inference_mode()
    def __init__(self, model: Any, tokenizer: Any, dtype: torch.dtype) -> None:
        self.model, self.tokenizer, self._ids = model.eval(), tokenizer, torch.zeros((1, 1), dtype=torch.long)
        # Each architecture lays out its head in its own way, so the whole model runs, with its body replaced
        # by one that gives back our vectors.
        self._body_output = model.base_model(input_ids=self._ids)
        model.base_model.forward = lambda *given, **named: self._body_output
        _tune_decoder(model.get_output_embeddings(), dtype)
        self.words = _whole_words(tokenizer)  # by entry of the vocabulary
        # The head's bias favours common words, whatever the context.
        bias = getattr(model.get_output_embeddings(), "bias", None)
        self._offsets = torch.tensor([0 if len(word) >= SHORTEST else -torch.inf for word in self.words])
        self._offsets -= 0 if bias is None else bias[: len(self.words)]

    @torch.inference_mode()
    def logits(self, vectors: np.ndarray) -> np.ndarray:
        """For each of the vectors (n, dimensions), a score for each entry of the vocabulary."""
        self._body_output["last_hidden_state"] = torch.tensor(vectors, dtype=torch.float32)[None]
        return self.model(input_ids=self._ids).logits[0, :, : len(self.tokenizer)].numpy()

    @torch.inference_mode()
    def best_words(self, vectors: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """For each vector, the entries of the `count` words that suit it most, and their scores."""
        count = min(count, int(self._offsets.isfinite().sum()))
        best = [
            (torch.from_numpy(self.logits(vectors[first : first + _BATCH])) + self._offsets).topk(count)
            for first in range(0, len(vectors), _BATCH)
        ]
        scores, entries = (torch.cat(parts).numpy() for parts in zip(*best, strict=True))
        return entries, scores


@lru_cache(maxsize=1)
def load_head(settings: EncoderSettings) -> Head | None:
    """None if the model was saved without such a head, or if its last layer is not stored."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder = model_folder(settings.model, settings.revision)
    config = load_pretrained(transformers.AutoConfig, folder)
    has_head = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not config.is_encoder_decoder
    if not has_head or max(settings.layers) != config.num_hidden_layers:
        return None
    model, loading = load_pretrained(
        transformers.AutoModelForMaskedLM, folder, dtype=torch.float32, output_loading_info=True
    )
    dtype = choose_dtype("auto" if settings.precision == "int8" else settings.precision, _CPU)
    return (
        None
        if loading["missing_keys"]
        else Head(model, tokenizer_of(settings.model, settings.revision), dtype)
    )
