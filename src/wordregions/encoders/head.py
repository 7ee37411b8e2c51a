"""Decode last-layer vectors with a model's masked-word head."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
import transformers

from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import model_folder, tokenizer_of

_BATCH = 512


class Head:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model, self.tokenizer = model.eval(), tokenizer

    def word(self, index: int) -> str:
        """The text of an entry of the vocabulary that starts a word, and "" for any other."""
        text = self.tokenizer.decode([index]).strip()
        return text if self.tokenizer.encode(f" {text}", add_special_tokens=False) == [index] else ""

    @torch.inference_mode()
    def _logits(self, vectors: np.ndarray) -> np.ndarray:
        # Each architecture lays out its head in its own way, so run the model and swap the body's output.
        def swap(module: Any, inputs: Any, output: Any) -> Any:
            output["last_hidden_state"] = torch.tensor(vectors, dtype=torch.float32)[None]
            return output

        with self.model.base_model.register_forward_hook(swap):
            return self.model(input_ids=torch.zeros((1, 1), dtype=torch.long)).logits[0].numpy()

    def logits(self, vectors: np.ndarray) -> Iterator[np.ndarray]:
        """For each of the vectors (n, dimensions), a score for each entry of the vocabulary."""
        for start in range(0, len(vectors), _BATCH):
            yield from self._logits(vectors[start : start + _BATCH])[:, : len(self.tokenizer)]


def load_head(settings: EncoderSettings) -> Head | None:
    """None if the model was saved without such a head, or if its last layer is not stored."""
    if settings.kind != "transformer":
        return None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder = model_folder(settings.model, settings.revision)
    config = transformers.AutoConfig.from_pretrained(folder)
    has_head = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not config.is_encoder_decoder
    if not has_head or max(settings.layers) != config.num_hidden_layers:
        return None
    model, loading = transformers.AutoModelForMaskedLM.from_pretrained(
        folder, dtype=torch.float32, output_loading_info=True
    )
    return None if loading["missing_keys"] else Head(model, tokenizer_of(settings.model, settings.revision))
