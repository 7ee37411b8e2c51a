"""Progress lines for long steps. They go through `logging`, so parallel jobs and log files stay readable."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")
INTERVAL_SECONDS = 20.0

log = logging.getLogger(__name__)


def progress(
    items: Iterable[T], unit: str, total: int | None = None, size: Callable[[T], int] = lambda item: 1
) -> Iterator[T]:
    """Yield `items`, and now and then log how many `unit` are done and, given a `total`, the time left."""
    started = shown = time.monotonic()
    done = 0
    for item in items:
        yield item
        done += size(item)
        now = time.monotonic()
        if now - shown >= INTERVAL_SECONDS:
            shown = now
            if total and done:
                left = timedelta(seconds=round((now - started) * (total - done) / done))
                log.info("%d of %d %s, %s left", done, total, unit, left)
            else:
                log.info("%d %s", done, unit)
