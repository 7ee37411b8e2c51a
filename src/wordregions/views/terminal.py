"""Lay out concordances, collocates, timelines and rankings as lines of text."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate

import pandas as pd

from wordregions.analysis.periods import Periods
from wordregions.errors import printable, some_of
from wordregions.induction.vectors import NOISE
from wordregions.model.regions import Regions
from wordregions.views.frames import counted

_MOST_PERIODS = 24  # that are named
_LEAST_SIDE = 15  # columns of context, however narrow the terminal


def flat(value: object) -> str:
    return "" if pd.isna(value) is True else printable(" ".join(str(value).split()))


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _width(text: str) -> int:
    return sum(map(_columns, text))


def _start_of(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    return text[: sum(end < width for end in accumulate(map(_columns, text)))] + "…"


def grid(rows: Sequence[Sequence[str]], flush: str) -> Iterator[str]:
    """`flush` has < or > for each column."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = zip(row, pads, flush, strict=True)
        yield "  ".join(cell + pad if side == "<" else pad + cell for cell, pad, side in cells).rstrip()


def sense_title(regions: Regions, word: str, sense: int) -> str:
    if sense == NOISE:
        return "no sense"
    return f"{word}#{sense}  {regions[f'{word}#{sense}'][0].name}".strip()


def concordance_lines(table: pd.DataFrame, shown: Sequence[str], width: int) -> Iterator[str]:
    """The columns that are `shown` stand after the sense, and the keywords under each other."""
    if table.empty:
        return
    heads = [
        [f"#{sense}" if sense != NOISE else "–", f"{chance:.0%}" if chance >= 0 else "", *map(flat, others)]
        for sense, chance, *others in table[["sense", "confidence", *shown]].itertuples(index=False)
    ]
    margins = list(grid([[*head, "|"] for head in heads], "<>" + "<" * (len(shown) + 1)))
    side = max((width - _width(margins[0]) - _width(flat(table["form"].iloc[0])) - 3) // 2, _LEAST_SIDE)
    for margin, (left, form, right) in zip(margins, table[["left", "form", "right"]].to_numpy(), strict=True):
        before = _start_of(flat(f"{left[-20 * side :]}[")[::-1], side + 1)[::-1]
        after = _start_of(flat(f"]{right[: 20 * side]}"), side + 1)
        yield f"{margin[:-1]}{' ' * (side + 1 - _width(before))}{before}{flat(form)}{after}"


def by_sense(
    regions: Regions,
    word: str,
    table: pd.DataFrame,
    lines: Callable[[pd.DataFrame], Iterable[str]],
    if_none: str,
) -> Iterator[str]:
    """A block for each sense that the corpus has, with the `lines` of its rows of the `table`."""
    for place, sense in enumerate([each for each in regions[word] if each.size] or regions[word]):
        title = f"{sense_title(regions, sense.word, sense.id)}  ({counted(sense.size, 'line')})"
        yield "\n" * bool(place) + title
        yield from lines(own) if len(own := table[table["sense"] == sense.id]) else [f"  {if_none}"]


def collocate_lines(regions: Regions, word: str, table: pd.DataFrame) -> Iterator[str]:
    def lines(own: pd.DataFrame) -> Iterator[str]:
        rows = own[["collocate", "count", "score"]].to_numpy()
        cells = [["", near, f"{count:,}", f"{score:.1f}"] for near, count, score in rows]
        return grid([["", "", "lines", "logDice"], *cells], "<<>>")

    return by_sense(regions, word, table, lines, "no word recurs near it")


def timeline_lines(regions: Regions, word: str, by: str, table: pd.DataFrame) -> Iterator[str]:
    """A block for each sense."""
    has_rates = table["per_million"].notna().any()
    for place, sense in enumerate(table["sense"].unique()):
        yield "\n" * bool(place) + sense_title(regions, regions.headword(word), sense)
        rows = [["", flat(by), "lines", "share", "95% interval", "per million" * bool(has_rates), ""]]
        for row in table[table["sense"] == sense].to_dict("records"):
            period, interval = flat(row["period"]), f"{100 * row['low']:.0f}–{row['high']:.0%}"
            rate, note = f"{row['per_million']:,.1f}" * bool(has_rates), "thin" * row["thin"]
            rows.append(["", period, f"{row['count']:,}", f"{row['share']:.0%}", interval, rate, note])
        yield from grid(rows, "<<>>>><")


def _order_of(periods: Periods) -> str:
    labels = [
        flat(label) for label, place in zip(periods.labels, periods.places, strict=True) if pd.notna(place)
    ]
    if len(labels) > _MOST_PERIODS:
        labels[_MOST_PERIODS // 2 : -_MOST_PERIODS // 2] = ["…"]
    return f"Periods, in order: {' → '.join(labels)}" if labels else "Periods: categories, in no order"


def _chance(value: float) -> str:
    return f"{value:.3f}" if value >= 0.0005 else "<0.001"


def change_lines(regions: Regions, table: pd.DataFrame, periods: Periods) -> Iterator[str]:
    rows = [["word", "score", "p", "q", ""]]
    for word, score, p, q, gained, lost, _ in table.itertuples(index=False):
        events = [f"gained {sense_title(regions, word, sense).removeprefix(word)}" for sense in gained]
        events += [f"lost {sense_title(regions, word, sense).removeprefix(word)}" for sense in lost]
        first, *others = map(flat, events or [""])
        rows.append([flat(word), f"{score:.2f}", _chance(p), _chance(q), first])
        rows += [["", "", "", "", each] for each in others]
    yield from grid(rows, "<>>><")
    yield f"\n{_order_of(periods)}"


def scan_lines(table: pd.DataFrame) -> Iterator[str]:
    rows = [["word", "score", "p", "q", "times in each period", ""]]
    for word, score, p, q, counts, proper in table.itertuples(index=False):
        times = " ".join(f"{count:,}" for count in counts.values())
        rows.append([flat(word), f"{score:.2f}", _chance(p), _chance(q), times, "name" * proper])
    yield from grid(rows, "<>>><<")
    if len(table):
        yield f"\nPeriods: {some_of(list(map(flat, table['counts'].iloc[0])), _MOST_PERIODS)}"
