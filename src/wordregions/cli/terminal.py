"""Keep a corpus's control characters from the terminal."""

import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TextIO

from wordregions.errors import printable


class _Guarded(io.StringIO):
    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(printable(text))
        return len(text)

    def flush(self) -> None:
        self.stream.flush()


@contextmanager
def guarded_output() -> Iterator[None]:
    """What is printed or logged in this block has its control characters escaped."""
    log, handler = logging.getLogger("wordregions"), logging.StreamHandler(_Guarded(sys.stderr))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with redirect_stdout(_Guarded(sys.stdout)):
            yield
        sys.stdout.flush()
    finally:
        log.removeHandler(handler)
