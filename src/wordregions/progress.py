"""The progress display: one bar in a terminal or notebook, and otherwise a line of the log now and then."""

import logging
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")
QUIET_SECONDS = 1.0  # a shorter step logs nothing
LOG_SECONDS = 20.0  # between two lines of the log
_BAR = "{desc}: {percentage:3.0f}% |{bar:30}| {elapsed}, {remaining} left"

_wanted = ContextVar("wanted", default=False)
log = logging.getLogger(__name__)


@contextmanager
def showing(wanted: bool) -> Iterator[None]:
    """Let the steps in this block draw a bar."""
    token = _wanted.set(wanted)
    try:
        yield
    finally:
        _wanted.reset(token)


@contextmanager
def meter(label: str, total: int) -> Iterator[Callable[[int], object]]:
    """Yield a function that is told how much more of `total` is done."""
    if _wanted.get() and (sys.stderr.isatty() or "ipykernel" in sys.modules):
        columns, rows = shutil.get_terminal_size()
        with tqdm(desc=label, total=total, bar_format=_BAR, leave=False, ncols=columns, nrows=rows) as bar:
            yield bar.update
        return
    started, done, due = time.monotonic(), 0, QUIET_SECONDS

    def advance(amount: int) -> None:
        nonlocal done, due
        done, elapsed = done + amount, time.monotonic() - started
        if elapsed >= due and 0 < done < total:
            due, left = elapsed + LOG_SECONDS, timedelta(seconds=round(elapsed * (total - done) / done))
            log.info("%s: %d%%, %s left", label, 100 * done // total, left)

    yield advance


def progress(
    items: Iterable[T], label: str, total: int, size: Callable[[T], int] = lambda item: 1
) -> Iterator[T]:
    """Yield `items`, whose sizes add up to `total`, and show how far they have come."""
    with meter(label, total) as advance:
        for item in items:
            yield item
            advance(size(item))
