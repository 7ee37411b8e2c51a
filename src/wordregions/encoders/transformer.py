"""Encode occurrences with any Hugging Face encoder that has a fast tokenizer."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor

from wordregions.encoders import EncoderSettings, Occurrence, int8, packed
from wordregions.encoders.adapters import weights_of
from wordregions.encoders.adapters.network import TOKENS, Adapter, Surroundings
from wordregions.encoders.hardware import choose_device, choose_dtype, for_each_batch
from wordregions.encoders.models import load_pretrained, model_folder, tokenizer_of
from wordregions.encoders.windows import Window, make_windows
from wordregions.errors import InputError

BATCH_TOKENS = {"cpu": 1024, "cuda": 16384, "mps": 4096}


class PlainForward:
    """The model's own forward pass over a padded batch, with the interface of `PackedForward`."""

    def __init__(self, model: Any, layers: Sequence[int], device: torch.device) -> None:
        self.pad = getattr(model.config, "pad_token_id", None) or 0
        has_decoder = model.config.is_encoder_decoder or hasattr(model, "decoder")  # as a T5 saved without it
        self.model = (model.get_encoder() if has_decoder else model).to(device)
        self.layers, self.device = layers, device

    def __call__(
        self, batch: Sequence[list[int]], positions: Tensor, whole: dict[int, Tensor] | None = None
    ) -> Tensor:
        width = max(map(len, batch))
        ids = torch.tensor([row + [self.pad] * (width - len(row)) for row in batch], device=self.device)
        mask = (torch.arange(width) < torch.tensor([[len(row)] for row in batch])).to(self.device)
        states = self.model(
            input_ids=ids, attention_mask=mask.long(), output_hidden_states=True
        ).hidden_states
        if whole:
            whole.update({layer: states[layer][mask] for layer in whole})
        return torch.stack([states[layer][mask][positions].float() for layer in self.layers])


def _load(folder: Path, settings: EncoderSettings, dtype: torch.dtype) -> tuple[Any, Any]:
    """The tokenizer and the model. transformers would fill in a missing vocabulary or missing weights."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    name, tokenizer = settings.model, tokenizer_of(settings.model, settings.revision)
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError(f"encoder.model: {name} has no fast tokenizer with a vocabulary")
    model, loading = load_pretrained(transformers.AutoModel, folder, dtype=dtype, output_loading_info=True)
    if missing := sorted(
        key for key in loading["missing_keys"] if not key.startswith(("pooler.", "decoder."))
    ):
        raise InputError(f"encoder.model: {name} lacks {len(missing)} weights, such as {missing[0]}")
    return tokenizer, model.eval()


def batched(windows: list[Window], tokens: int) -> Iterator[list[Window]]:
    batch: list[Window] = []
    size = 0
    for window in sorted(windows, key=lambda window: len(window.ids)):
        if batch and size + len(window.ids) > tokens:
            yield batch
            batch, size = [], 0
        batch.append(window)
        size += len(window.ids)
    yield batch


class TransformerEncoder:
    """A word's vector is the mean of its pieces' states. `tuned=False` forces plain transformers."""

    def __init__(
        self, settings: EncoderSettings, device: str = "auto", threads: int | None = None, tuned: bool = True
    ) -> None:
        if threads:
            torch.set_num_threads(threads)
        is_int8 = settings.precision == "int8"
        self.device = choose_device("cpu" if is_int8 and device == "auto" else device)
        dtype = choose_dtype("auto" if is_int8 else settings.precision, self.device)
        self.arithmetic = f"{'int8 and ' * is_int8}{str(dtype).removeprefix('torch.')} on {self.device.type}"
        folder = model_folder(settings.model, settings.revision)
        config = load_pretrained(transformers.AutoConfig, folder)
        tuned = tuned and packed.covers(config)
        # The tuned path keeps its embeddings and normalisation in float32.
        self.tokenizer, model = _load(folder, settings, torch.float32 if tuned else dtype)
        positions = getattr(config, "max_position_embeddings", 0)
        # RoBERTa's family starts counting positions after the padding id.
        positions -= getattr(getattr(model, "embeddings", None), "padding_idx", -1) + 1
        limits = settings.max_tokens, self.tokenizer.model_max_length, positions
        self.max_tokens = min(limit for limit in limits if limit > 0)
        self.adapter = (
            Adapter.load(weights_of(settings.adapter), model, self.device) if settings.adapter else None
        )
        # In a long sentence XLM-R takes some words for corrupted tokens, and those look like a sense.
        self.window = TOKENS if self.adapter else None
        self.shape = bool(self.adapter) + len(settings.layers), config.hidden_size
        self.forward: packed.PackedForward | PlainForward = (
            packed.PackedForward(model, settings.layers, self.device, dtype, is_int8)
            if tuned
            else PlainForward(model, settings.layers, self.device)
        )
        if is_int8:
            self._quantise()

    @torch.inference_mode()
    def _quantise(self) -> None:
        if not isinstance(self.forward, packed.PackedForward) or self.device.type != "cpu":
            raise InputError("encoder.precision: int8 needs a model of BERT's shape, and a CPU")
        texts = int8.SENTENCES.read_text(encoding="utf-8").splitlines()
        cosine = self.forward.quantise(self.tokenizer(texts, truncation=True)["input_ids"])
        if not cosine >= int8.LOWEST_COSINE:
            raise InputError(f"encoder.precision: int8 keeps a cosine of only {cosine:.3f} with this model")

    def encode(self, occurrences: Sequence[Occurrence]) -> np.ndarray:
        """Float32 vectors of shape (layers, occurrences, dimensions)."""
        vectors = np.empty((self.shape[0], len(occurrences), self.shape[1]), dtype=np.float32)
        if not occurrences:
            return vectors
        windows = make_windows(self.tokenizer, occurrences, self.max_tokens, self.window)
        batches = list(batched(windows, BATCH_TOKENS[self.device.type]))
        for_each_batch(partial(self._fill, vectors), batches[::-1], self.device)
        return vectors

    @torch.inference_mode()
    def _fill(self, vectors: np.ndarray, batch: list[Window]) -> None:
        """Write the vectors of one batch's targets."""
        rows, spans, offset = [], [], 0
        for ids, targets in batch:
            rows += [row for row, _, _ in targets]
            spans += [(offset, len(ids), first, end) for _, first, end in targets]
            offset += len(ids)
        positions = [offset + piece for offset, _, first, end in spans for piece in range(first, end)]
        sizes = np.array([end - first for *_, first, end in spans])
        whole = dict.fromkeys(self.adapter.reads if self.adapter else (), torch.empty(0))
        states = self.forward([ids for ids, _ in batch], torch.tensor(positions, device=self.device), whole)
        sums = np.add.reduceat(states.cpu().numpy(), np.cumsum(sizes) - sizes, axis=1)
        vectors[-len(sums) :, rows] = sums / sizes.astype(np.float32)[:, None]
        if self.adapter:
            around = Surroundings.of(
                [each.float() for each in whole.values()], torch.tensor(spans, device=self.device)
            )
            vectors[0, rows] = self.adapter(around).cpu().numpy()
