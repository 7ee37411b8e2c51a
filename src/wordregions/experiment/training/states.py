"""The states that an adapter reads are the same at every step of training, so they are computed once."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.encoders.adapters.network import Surroundings, input_layers
from wordregions.encoders.hardware import for_each_batch
from wordregions.encoders.transformer import BATCH_TOKENS, TransformerEncoder, batched
from wordregions.encoders.windows import Window, make_windows
from wordregions.files import StrPath


def write_states(
    folder: StrPath, usages: Sequence[Occurrence], settings: EncoderSettings, device: str, threads: int | None
) -> None:
    """They take 6 kB a token with a model of BERT-base's size."""
    layers = input_layers(max(settings.layers))
    encoder = TransformerEncoder(replace(settings, layers=layers, adapter=""), device, threads)
    windows = make_windows(encoder.tokenizer, usages, encoder.max_tokens)
    spans, jobs, tokens = np.empty((len(usages), 4), np.int64), [], 0
    for batch in batched(windows, BATCH_TOKENS[encoder.device.type]):
        jobs.append((tokens, batch))
        for ids, targets in batch:
            for row, first, end in targets:
                spans[row] = tokens, len(ids), first, end
            tokens += len(ids)
    Path(folder).mkdir(parents=True, exist_ok=True)
    shape = len(layers), tokens, encoder.shape[1]
    states = np.lib.format.open_memmap(Path(folder, "states.npy"), "w+", np.int16, shape)

    @torch.inference_mode()
    def fill(job: tuple[int, list[Window]]) -> None:
        offset, sentences = job[0], [window.ids for window in job[1]]
        places = torch.arange(sum(map(len, sentences)), device=encoder.device)
        found = encoder.forward(sentences, places).bfloat16()
        states[:, offset : offset + len(places)] = (
            found.cpu().view(torch.int16).numpy()
        )  # NumPy lacks bfloat16

    for_each_batch(fill, jobs[::-1], encoder.device)
    states.flush()
    np.save(Path(folder, "spans.npy"), spans)


class States:
    """What `write_states` wrote. Batches are drawn from all over it, so it is held in memory."""

    def __init__(self, folder: StrPath) -> None:
        self.states = torch.from_numpy(np.load(Path(folder, "states.npy"))).view(torch.bfloat16)
        self.spans = torch.from_numpy(np.load(Path(folder, "spans.npy")))

    def around(self, rows: np.ndarray, device: torch.device, dtype: torch.dtype) -> Surroundings:
        found = Surroundings.of(list(self.states), self.spans[rows])
        states: list[Tensor] = [each.to(device, dtype) for each in found.states]
        return Surroundings(states, found.is_token.to(device), found.is_word.to(device))
