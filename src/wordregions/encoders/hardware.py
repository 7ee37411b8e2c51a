"""Choose the device and the precision, and keep every core busy."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import torch

from wordregions.encoders.blas import one_blas_thread
from wordregions.errors import InputError

T = TypeVar("T")

log = logging.getLogger(__name__)


@cache
def _warn_once(message: str) -> None:
    log.warning(message)


def choose_device(device: str) -> torch.device:
    """`auto` is CUDA, or else Apple's MPS, or else the CPU.

    A GPU is tried first, because torch also lists a card that is too old for its kernels.
    """
    if device == "cpu":
        return torch.device("cpu")
    gpus = {"cuda": torch.cuda, "mps": torch.backends.mps}
    available = [name for name, backend in gpus.items() if backend.is_available()]
    if device == "auto" and not available:
        return torch.device("cpu")
    name = available[0] if device == "auto" else device
    if name not in available:
        raise InputError(f"encoder.device is {device}, but torch finds no {device.upper()} device")
    try:
        torch.ones(1, device=name).add(1).item()  # `item` waits for the kernels, and so for their errors
    except RuntimeError as error:
        cause = str(error).partition("\n")[0]
        problem = f"torch {torch.__version__} cannot run on the {name.upper()} device ({cause})"
        if device != "auto":
            raise InputError(
                f"encoder.device is {device}, but {problem}; choose cpu, or a torch that suits the GPU"
            ) from error
        _warn_once(f"The CPU is used, as {problem}")
        return torch.device("cpu")
    return torch.device(name)


def choose_dtype(precision: str, device: torch.device) -> torch.dtype:
    """`auto` is bfloat16 only where the hardware has it: emulated, it is slower than float32."""
    if precision != "auto":
        return getattr(torch, precision)
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    elif device.type == "mps":
        native = False  # the first Apple chips emulate it
    else:
        cpu = torch.cpu.get_capabilities()
        native = (
            any(cpu.get(flag) for flag in ("avx512_bf16", "amx_bf16", "bf16"))
            and torch.backends.mkldnn.is_available()
            and torch.ops.mkldnn._is_mkldnn_bf16_supported()
        )
    return torch.bfloat16 if native else torch.float32


def has_vnni(device: torch.device) -> bool:
    """Without these instructions, sums of int8 products overflow."""
    cpu = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(cpu.get(flag) for flag in ("avx512_vnni", "avx_vnni"))


def for_each_batch(work: Callable[[T], None], batches: Sequence[T], device: torch.device) -> None:
    """A batch for each core is faster than all cores on one batch, where they wait after every operation."""
    threads = torch.get_num_threads()
    with one_blas_thread():
        if device.type != "cpu" or threads == 1 or len(batches) < 2 * threads:
            for batch in batches:
                work(batch)
            return
        try:
            with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
                list(pool.map(work, batches))
        finally:
            torch.set_num_threads(threads)
