"""Give freed memory back to the system."""

import ctypes
import platform


def release_memory() -> None:
    """glibc keeps the masked-word head's large blocks once small arrays lie between them: 1 MB a word."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
