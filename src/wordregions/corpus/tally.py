"""Count what is read of a corpus, and what is skipped and why."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from wordregions.errors import printable

NAMED = 5  # examples that are kept for each reason
_UNDATED = "undated"

log = logging.getLogger(__name__)


@dataclass
class Tally:
    read: Counter[str] = field(default_factory=Counter)  # by unit, such as "file"
    skipped: Counter[str] = field(default_factory=Counter)  # by reason, such as "rows without text"
    examples: dict[str, list[str]] = field(default_factory=dict)  # by reason
    years: dict[str, list[int]] = field(default_factory=dict)  # by their source: documents, first and last
    undated: int = 0  # documents that should have had a year

    def skip(self, reason: str, example: str = "", count: int = 1) -> None:
        """`reason` is a plural noun phrase, and `example` says which one it was: a file, or a line of one."""
        self.skipped[reason] += count
        self._name(reason, example)

    def _name(self, reason: str, example: str) -> None:
        if example and len(named := self.examples.setdefault(reason, [])) < NAMED:
            named.append(example)

    def date(self, source: str, first: int, last: int | None = None, count: int = 1) -> None:
        before = self.years.get(source, [0, first, first])
        self.years[source] = [before[0] + count, min(before[1], first), max(before[2], last or first)]

    def leave_undated(self, example: str) -> None:
        self.undated += 1
        self._name(_UNDATED, example)

    def add(self, part: Mapping) -> None:
        """The `vars` of another tally."""
        self.read.update(part["read"])
        self.skipped.update(part["skipped"])
        self.undated += part["undated"]
        for source, (count, first, last) in part["years"].items():
            self.date(source, first, last, count)
        for reason, named in part["examples"].items():
            self.examples[reason] = [*self.examples.get(reason, []), *named][:NAMED]

    @classmethod
    def total(cls, parts: Iterable[Mapping]) -> "Tally":
        whole = cls()
        for part in parts:
            whole.add(part)
        return whole

    def report(self) -> None:
        counts = [f"{count:,} {unit}{'s' * (count != 1)}" for unit, count in self.read.items()]
        log.info("Read %s.", ", ".join(counts) or "nothing")
        for source, (count, first, last) in sorted(self.years.items(), key=lambda each: -each[1][0]):
            span = first if first == last else f"{first} to {last}"
            log.info(
                "%s", printable(f"Years from {source}: {span}, in {count:,} document{'s' * (count != 1)}.")
            )
        if self.undated:
            cause = "as no date of their making or first edition could be read"
            log.warning(
                "%s", printable(f"Documents without a year, {cause}: {self._some(_UNDATED, self.undated)}")
            )
        for line in self.what_was_skipped():
            log.warning("%s", printable(line))

    def _some(self, reason: str, count: int) -> str:
        named = self.examples.get(reason, [])
        return f"{count:,}" + f" ({', '.join(named)}{', …' * (count > len(named))})" * bool(named)

    def what_was_skipped(self) -> list[str]:
        return [
            f"Skipped {reason}: {self._some(reason, count)}" for reason, count in self.skipped.most_common()
        ]
