"""Linear layers for inference, each the fastest on some hardware."""

import torch
from torch import Tensor
from torch.nn import functional as F

_BATCH_HINT = 512  # oneDNN picks the weights' layout for about this many rows


class Linear:
    """`weight` is (outputs, inputs). On a CPU it is prepacked for oneDNN, which fuses what follows."""

    def __init__(
        self, weight: Tensor, bias: Tensor | None, device: torch.device, dtype: torch.dtype = torch.float32
    ) -> None:
        self.weight = weight.detach().to(device, dtype).contiguous()
        self.bias = None if bias is None else bias.detach().to(device, dtype)
        self.onednn = (
            device.type == "cpu"
            and torch.backends.mkldnn.is_available()
            and (dtype == torch.float32 or torch.ops.mkldnn._is_mkldnn_bf16_supported())
        )
        if self.onednn:
            self.weight = torch.ops.mkldnn._reorder_linear_weight(self.weight, _BATCH_HINT)

    def __call__(self, x: Tensor) -> Tensor:
        if self.onednn:
            return torch.ops.mkldnn._linear_pointwise(x, self.weight, self.bias, "none", [], "")
        return F.linear(x, self.weight, self.bias)

    def gelu(self, x: Tensor) -> Tensor:
        if self.onednn:
            return torch.ops.mkldnn._linear_pointwise(x, self.weight, self.bias, "gelu", [], "none")
        return F.gelu(self(x))

    def add(self, x: Tensor, residual: Tensor) -> Tensor:
        if self.onednn:
            return torch.ops.mkldnn._linear_pointwise.binary(x, residual, self.weight, self.bias, "add")
        return self(x) + residual


class BlasLinear:
    """As `Linear`, on a CPU. It packs the weights on every call, so it suits only many rows.

    It multiplies in float32 and rounds to the input's type, as hardware with bfloat16 does.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None, dtype: torch.dtype = torch.float32) -> None:
        self.weight = weight.detach().to(dtype).float()
        self.bias = 0 if bias is None else bias.detach().to(dtype)

    def __call__(self, x: Tensor) -> Tensor:
        return F.linear(x.float(), self.weight).add_(self.bias).to(x.dtype)

    def gelu(self, x: Tensor) -> Tensor:
        return torch.ops.aten.gelu_(self(x))

    def add(self, x: Tensor, residual: Tensor) -> Tensor:
        return self(x).add_(residual)


def for_many_rows(
    weight: Tensor, bias: Tensor | None, device: torch.device, dtype: torch.dtype
) -> Linear | BlasLinear:
    """Without AVX-512, torch's BLAS multiplies many rows faster than oneDNN."""
    if device.type == "cpu" and torch.backends.cpu.get_cpu_capability() == "AVX2":
        return BlasLinear(weight, bias, dtype)
    return Linear(weight, bias, device, dtype)
