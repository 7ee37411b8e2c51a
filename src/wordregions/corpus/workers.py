"""Share work that Python does out among processes, and take the results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import Any, TypeVar

Kept = TypeVar("Kept")
Result = TypeVar("Result")
ALONE = 16  # tasks that are done before any process is started, as that takes a second or two
MOST_WORKERS = 8  # the one process that reads the corpus cannot keep more busy
_IDLE_SECONDS = 30  # after which a worker ends, as it must if its parent was killed


def in_order_of(
    work: Callable[[Any], Result], tasks: Iterable[tuple[Kept, Any]], cores: int | None
) -> Iterator[tuple[Kept, Result]]:
    """A task is what stays here, and the argument of `work`. `cores` of None takes all.

    Only a few tasks wait at a time, so memory does not grow with their number.
    """
    stream = iter(tasks)
    yield from ((kept, work(argument)) for kept, argument in islice(stream, None if cores == 1 else ALONE))
    if (following := next(stream, None)) is None:
        return
    import loky  # unlike multiprocessing, it does not run the user's script again in each worker

    workers, waiting = min(cores or loky.cpu_count(), MOST_WORKERS), deque[tuple[Kept, Future]]()
    with loky.ProcessPoolExecutor(workers, timeout=_IDLE_SECONDS) as pool:
        for kept, argument in chain([following], stream):
            waiting.append((kept, pool.submit(work, argument)))
            if len(waiting) > 2 * workers:
                first, future = waiting.popleft()
                yield first, future.result()
        yield from ((kept, future.result()) for kept, future in waiting)
