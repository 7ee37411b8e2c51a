"""Say what a build has found, what it will encode, and how long that will take."""

import logging
from collections.abc import Sequence
from itertools import compress

from wordregions.encoders import Occurrence
from wordregions.encoders.source import VectorSource
from wordregions.induction.encoding import ModelEncoding
from wordregions.induction.survey import FULL_SHARE
from wordregions.model.estimator import SenseModel
from wordregions.usages import Usages
from wordregions.views.frames import counted

# Beside the encoders: loading them, and finding and naming the senses.
_SECONDS, _SECONDS_A_WORD, _SECONDS_A_USAGE = 3, 0.1, 0.001

log = logging.getLogger(__name__)


def lacking(source: VectorSource, items: Sequence[Occurrence]) -> list[Occurrence]:
    return list(compress(items, source.lacking(source.keys(items))))


def found_message(usages: Usages, in_full: int, by_small: int) -> str:
    """Its parts add up to the number of usages."""
    parts = {
        "to encode": in_full,
        "for a faster, small encoder": by_small,
        "encoded before": len(usages) - in_full - by_small,
    }
    found = f"Found {counted(len(usages), 'usage')} of {counted(len(usages.rows), 'word')}"
    present = {what: count for what, count in parts.items() if count}
    if len(present) == 1:
        return f"{found}, all {next(iter(present))}."
    return f"{found}: {'; '.join(f'{count:,} {what}' for what, count in present.items())}."


def announce(model: SenseModel, usages: Usages) -> None:
    from wordregions.encoders.forecast import in_words, weights_a_second, weights_for  # with torch

    method, samplers = model._samplers(usages)
    encoding, own, small = method.encoding, samplers[0], method.small_source()
    assert isinstance(encoding, ModelEncoding)
    sampled = lacking(encoding.source, own.at(row for rows in own.rows.values() for row in rows.tolist()))
    rest = lacking(small, own.at(row for rows in own.rest.values() for row in rows.tolist())) if small else []
    said = [found_message(usages, len(sampled), len(rest))]

    # Templates and the background are encoded too, and count only towards the time.
    items = lacking(encoding.source, [item for sampler in samplers for item in sampler.items()])
    if items or rest:
        weights = weights_for(method.encoder, items) + FULL_SHARE * weights_for(method.encoder, rest)
        if small and rest:
            weights += weights_for(small.settings, rest)
        seconds = weights / weights_a_second(method.encoder.precision, model.device, model.threads)
        seconds += _SECONDS + _SECONDS_A_WORD * len(usages.rows) + _SECONDS_A_USAGE * len(usages)
        said.append(f"The build takes {in_words(seconds)} on this machine.")
    log.info("%s", " ".join(said))
