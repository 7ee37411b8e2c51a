"""Decode last-layer vectors with a model's masked-word head."""

from typing import Any

import numpy as np
import torch
import transformers

from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import model_folder, tokenizer_of


class Head:
    @torch.inference_mode()
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model, self.tokenizer, self._ids = model.eval(), tokenizer, torch.zeros((1, 1), dtype=torch.long)
        # Each architecture lays out its head in its own way, so the whole model runs, with its body replaced
        # by one that gives back our vectors.
        self._body_output = model.base_model(input_ids=self._ids)
        model.base_model.forward = lambda *given, **named: self._body_output

    def word(self, index: int) -> str:
        """The text of an entry of the vocabulary that starts a word, and "" for any other."""
        text = self.tokenizer.decode([index]).strip()
        return text if self.tokenizer.encode(f" {text}", add_special_tokens=False) == [index] else ""

    @torch.inference_mode()
    def logits(self, vectors: np.ndarray) -> np.ndarray:
        """For each of the vectors (n, dimensions), a score for each entry of the vocabulary."""
        self._body_output["last_hidden_state"] = torch.tensor(vectors, dtype=torch.float32)[None]
        return self.model(input_ids=self._ids).logits[0, :, : len(self.tokenizer)].numpy()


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
