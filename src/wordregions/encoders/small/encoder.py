"""Encode a usage as its word and its topic, from a short window."""

from dataclasses import replace

import numpy as np
import torch

from wordregions.encoders import EncoderSettings
from wordregions.encoders.transformer import TransformerEncoder
from wordregions.encoders.windows import Window


class SmallEncoder(TransformerEncoder):
    """A vector is the mean of the word's pieces, followed by that of the whole window.

    `max_tokens` is the window, which grows for a word that is longer.
    """

    def __init__(self, settings: EncoderSettings, device: str = "auto", threads: int | None = None) -> None:
        super().__init__(replace(settings, max_tokens=EncoderSettings.max_tokens), device, threads)
        self.window, self.shape = settings.max_tokens, (self.shape[0], 2 * self.shape[1])

    @torch.inference_mode()
    def _fill(self, vectors: np.ndarray, batch: list[Window]) -> None:
        lengths = [len(window.ids) for window in batch]
        states = self.forward(
            [window.ids for window in batch], torch.arange(sum(lengths), device=self.device)
        )
        by_window = np.split(states.cpu().numpy(), np.cumsum(lengths)[:-1], axis=1)
        for window, own in zip(batch, by_window, strict=True):
            for row, first, end in window.targets:
                vectors[:, row] = np.hstack([own[:, first:end].mean(axis=1), own.mean(axis=1)])
