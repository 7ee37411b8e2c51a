"""The tuned forward pass for BERT-shaped models.

Sentences lie end to end in one matrix, so nothing is padded; only attention goes by groups of equal
length. Query, key and value are one product. Layers above the highest one kept are not run, and in that one
all that follows attention runs at the target positions only.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from wordregions.encoders.int8 import Int8Linear
from wordregions.encoders.linear import BlasLinear, Linear, for_many_rows

_ROW_STEP = 32  # oneDNN compiles a kernel per shape, so row counts are rounded up to a few


def covers(config: Any) -> bool:
    return (
        config.model_type in ("bert", "roberta", "xlm-roberta", "camembert")
        and config.hidden_act == "gelu"
        and not getattr(config, "is_decoder", False)
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
    )


def _joined(
    parts: Sequence[Any], device: torch.device, dtype: torch.dtype, int8: bool
) -> Linear | BlasLinear | Int8Linear:
    weight, bias = (torch.cat([getattr(part, name) for part in parts]) for name in ("weight", "bias"))
    return Int8Linear(weight, bias) if int8 else for_many_rows(weight, bias, device, dtype)


def attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    if q.is_cpu and q.dtype == torch.bfloat16:  # on short sentences, plain products beat the fused kernel
        scores = q.contiguous() @ k.contiguous().transpose(-1, -2)
        return scores.float().mul_(q.shape[-1] ** -0.5).softmax(-1).bfloat16() @ v.contiguous()
    return F.scaled_dot_product_attention(q, k, v)


class Layer:
    def __init__(self, layer: Any, heads: int, device: torch.device, dtype: torch.dtype, int8: bool) -> None:
        attention = layer.attention.self
        self.heads = heads
        self.qkv = _joined([attention.query, attention.key, attention.value], device, dtype, int8)
        self.mix = _joined([layer.attention.output.dense], device, dtype, int8)
        self.up = _joined([layer.intermediate.dense], device, dtype, int8)
        self.down = _joined([layer.output.dense], device, dtype, False)  # GELU's outliers do not fit 8 bits
        self.attention_norm = layer.attention.output.LayerNorm.to(device)
        self.output_norm = layer.output.LayerNorm.to(device)
        if device.type != "cpu":  # only the CPU kernel takes float32 gains with bfloat16 input
            self.attention_norm.to(dtype)
            self.output_norm.to(dtype)

    def attend(self, x: Tensor, shapes: Sequence[tuple[int, int]]) -> Tensor:
        qkv, out, row = self.qkv(x), torch.empty_like(x), 0
        for count, length in shapes:
            rows = slice(row, row + count * length)
            q, k, v = qkv[rows].view(count, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
            out[rows].view(count, length, self.heads, -1).copy_(attention(q, k, v).transpose(1, 2))
            row = rows.stop
        out[row:] = 0
        return out

    def transform(self, attended: Tensor, x: Tensor) -> Tensor:
        x = self.attention_norm(self.mix.add(attended, x))
        return self.output_norm(self.down.add(self.up.gelu(x), x))


def round_rows(x: Tensor) -> Tensor:
    return F.pad(x, (0, 0, 0, -len(x) % _ROW_STEP))


class PackedForward:
    """Takes over `model`'s weights; the model cannot be used afterwards."""

    def __init__(
        self, model: Any, layers: Sequence[int], device: torch.device, dtype: torch.dtype, int8: bool = False
    ) -> None:
        self.layers, self.device, self.dtype = layers, device, dtype
        self.embeddings = model.embeddings.to(device)
        heads = model.config.num_attention_heads
        self.stack = [
            Layer(layer, heads, device, dtype, int8 and layer is not model.encoder.layer[-1])
            for layer in model.encoder.layer[: max(layers)]
        ]

    def quantise(self, batch: Sequence[list[int]]) -> float:
        """Calibrate int8 on `batch`, and return the worst layer's mean cosine to its states before."""
        positions = torch.arange(sum(map(len, batch)))
        before = self(batch, positions)
        for linear in (each for layer in self.stack for each in (layer.qkv, layer.mix, layer.up)):
            if isinstance(linear, Int8Linear):
                linear.quantise()
        return float(F.cosine_similarity(before, self(batch, positions), dim=-1).mean(dim=1).min())

    def __call__(
        self, batch: Sequence[list[int]], positions: Tensor, whole: dict[int, Tensor] | None = None
    ) -> Tensor:
        """States of shape (layers, positions, dimensions); `positions` index the batch laid end to end.

        Each key of `whole` is a layer between the lowest and the highest, and gets the states of all tokens.
        """
        groups = [torch.tensor(list(group), device=self.device) for _, group in groupby(batch, key=len)]
        shapes = [(group.shape[0], group.shape[1]) for group in groups]
        x = torch.cat([self.embeddings(input_ids=group).flatten(0, 1) for group in groups])
        states = {0: x[positions]}
        x = round_rows(x.to(self.dtype))
        for depth, layer in enumerate(self.stack, 1):
            attended = layer.attend(x, shapes)
            if depth == len(self.stack):
                top = layer.transform(round_rows(attended[positions]), round_rows(x[positions]))
                states[depth] = top[: len(positions)]
            else:
                x = layer.transform(attended, x)
                if depth in self.layers:
                    states[depth] = x[positions]
                if whole and depth in whole:
                    whole[depth] = x
        return torch.stack([states[depth].float() for depth in self.layers])
