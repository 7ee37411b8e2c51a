"""Plots of a word's senses, of its timeline, and of words by change. Each is a page's width."""

from collections.abc import Iterable
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from wordregions.analysis.periods import Periods
from wordregions.analysis.permutation import LEVEL
from wordregions.analysis.timeline import THIN
from wordregions.errors import InputError
from wordregions.induction.vectors import NOISE
from wordregions.model.lexicon import Lexicon
from wordregions.model.regions import Regions
from wordregions.views.canvas import Canvas, one_line
from wordregions.views.frames import basis, sampled

WIDTH = 6.5  # inches
RANKED = 25  # words in a plot of the ranking
# Okabe and Ito's colours, which colour-blind readers can tell apart. The shapes serve in grey print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_SHAPES = "os^DvP<X>h"
_GREY = "#888888"
_MOST_TICKS, _MOST_NAMED = 13, 50  # labels on an axis that has an order, and on one of categories
_LEGEND_LINE = 0.18  # inches


def _style(sense: int) -> dict[str, Any]:
    """By the id, so that a sense looks the same in every plot."""
    if sense == NOISE:
        return {"color": _GREY, "marker": "."}
    return {"color": _COLOURS[sense % len(_COLOURS)], "marker": _SHAPES[sense % len(_SHAPES)]}


def _names(regions: Regions, word: str, senses: Iterable[int]) -> dict[int, str]:
    names = {sense.id: one_line(f"#{sense.id} {sense.name}", 75) for sense in regions[word]}
    return {sense: names.get(sense, "no sense") for sense in sorted(set(senses), key=lambda id: (id < 0, id))}


def _canvas(title: str, height: float, legend: list[Line2D], panels: int = 1) -> tuple[Canvas, list[Axes]]:
    figure = Canvas(figsize=(WIDTH, height + _LEGEND_LINE * len(legend)))
    figure.set_layout_engine("constrained", w_pad=0.08, h_pad=0.08)
    every = list(figure.subplots(panels, sharex=True, squeeze=False)[:, 0])
    for axes in every:
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8)
    every[0].set_title(title, loc="left", fontsize=10)
    figure.legend(handles=legend, loc="outside lower left", frameon=False, fontsize=8)
    return figure, every


def _key(label: str, **style: Any) -> Line2D:
    return Line2D([], [], label=label, linestyle="", markersize=5, **style)


def plot_senses(lexicon: Lexicon, word: str) -> Canvas:
    regions, stored = lexicon.regions, lexicon.regions.headword(word)
    rows, sketch, senses = lexicon[stored].rows, lexicon[stored].sketch, lexicon[stored].labels
    points = sketch.coordinates[:, :2]
    if not len(rows):
        raise InputError(f"{stored} is not in the corpus, so it has no usages to plot")
    if not sketch.basis.any() and not points.any():
        raise InputError("this folder's format keeps no vectors of usages to plot; build it again")
    names = _names(regions, stored, senses)
    sizes = {sense: int((senses == sense).sum()) for sense in names}
    frequency = regions[stored][0].frequency
    legend = [
        _key(f"{name}  ({sampled(sizes[sense], len(rows), frequency)})", **_style(sense))
        for sense, name in names.items()
    ]
    figure, [axes] = _canvas(f"The senses of “{one_line(stored)}”", 4, legend)
    area = float(np.clip(4000 / len(rows), 4, 22))
    for sense in sorted(names, key=lambda sense: -sizes[sense]):
        x, y = points[senses == sense].T
        axes.scatter(x, y, s=area, alpha=0.75, linewidths=0, **_style(sense))
        if sense != NOISE:
            box = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": _style(sense)["color"], "alpha": 0.85}
            axes.text(np.median(x), np.median(y), f"#{sense}", ha="center", va="center", size=8, bbox=box)
    axes.set_aspect("equal", "datalim")
    axes.set(xticks=[], yticks=[])
    axes.set_xlabel("First principal component", fontsize=9)
    axes.set_ylabel("Second principal component", fontsize=9)
    return figure.finish()


def _draw(axes: Axes, rows: pd.DataFrame, column: str, style: dict[str, Any], is_joined: bool) -> None:
    """One sense. The marks of thin periods are hollow."""
    if is_joined:
        axes.plot(rows["x"], rows[column], color=style["color"], linewidth=1.2)
    for is_thin, own in rows.groupby("thin"):
        face = "white" if is_thin else style["color"]
        axes.plot(
            own["x"], own[column], linestyle="", markersize=4.5, mfc=face, clip_on=False, zorder=3, **style
        )


def _with_absences(rows: pd.DataFrame, places: np.ndarray) -> pd.DataFrame:
    """One sense's frequencies, with 0 at the `places` of periods whose text lacks the word."""
    zeros = pd.DataFrame({"x": places, "per_million": 0.0, "thin": False})
    return pd.concat([rows[zeros.columns], zeros]).sort_values("x")


def _label_periods(axes: Axes, places: np.ndarray, labels: list[Any], is_ordered: bool) -> None:
    most, shown = _MOST_TICKS if is_ordered else _MOST_NAMED, [0]
    gap = np.ptp(places) / most if is_ordered else ceil(len(places) / most)
    for period, place in enumerate(places):
        if period and place - places[shown[-1]] >= gap:
            shown.append(period)
    texts = [one_line(labels[period], 24) for period in shown]
    is_crowded = max(map(len, texts)) * len(texts) > 70
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
    axes.set_xticks(places[shown], texts, **slant)


def plot_timeline(regions: Regions, word: str, table: pd.DataFrame, periods: Periods) -> Canvas:
    """`table` is the word's timeline over `periods`."""
    if table.empty:
        raise InputError(f"no usage of {regions.headword(word)} has a period of {periods.field.name}")
    is_ordered, names = bool(np.isfinite(periods.places).all()), _names(regions, word, table["sense"])
    places = periods.places if is_ordered else np.arange(len(periods.labels), dtype=float)
    table = table.assign(x=places[pd.Index(periods.labels).get_indexer(table["period"])])
    legend = [_key(name, **_style(sense)) for sense, name in names.items()]
    if table["thin"].any():
        legend.append(
            _key(f"hollow: a thin period, with under {THIN} usages", color=_GREY, marker="o", mfc="white")
        )
    legend.append(_key(f"From {basis(regions[word][0])}"))
    panels = {"share": "Share, with 95% interval"}
    if table["per_million"].notna().any():
        panels["per_million"] = "Per million words"
    title = f"“{one_line(regions.headword(word))}” by {one_line(periods.field.name, 30)}"
    figure, every = _canvas(title, 1.2 + 1.9 * len(panels), legend, len(panels))

    step = np.diff(places).min() if len(places) > 1 else 1
    for place, sense in enumerate(names):
        rows, style = table[table["sense"] == sense], _style(sense)
        shift = 0.4 * step * ((place + 0.5) / len(names) - 0.5)  # the senses stand side by side
        rows = rows.assign(x=rows["x"] + shift)
        every[0].vlines(rows["x"], rows["low"], rows["high"], color=style["color"], linewidth=1, alpha=0.45)
        _draw(every[0], rows, "share", style, is_ordered)
        if "per_million" in panels:
            is_absent = periods.corpus_counts(regions.headword(word)) == 0
            frequencies = _with_absences(rows, places[is_absent] + shift)
            _draw(every[1], frequencies, "per_million", style, is_ordered)
    for axes, label in zip(every, panels.values(), strict=True):
        axes.set_ylabel(label, fontsize=9)
        axes.set_ylim(bottom=0)
        axes.grid(axis="y", color="#e8e8e8", linewidth=0.6)
    every[0].set(ylim=(0, 1.02), xlim=(places[0] - step / 2, places[-1] + step / 2))
    every[0].yaxis.set_major_formatter(PercentFormatter(1))
    _label_periods(every[-1], places, periods.labels, is_ordered)
    figure.align_ylabels()
    return figure.finish()


def plot_ranking(table: pd.DataFrame, by: str) -> Canvas:
    """`table` is what `change` gives."""
    top, colours = table.head(RANKED), {True: _COLOURS[0], False: "#bbbbbb"}
    legend = [
        _key(f"q {'<' if is_low else '≥'} {LEVEL}", color=each, marker="s")
        for is_low, each in colours.items()
    ]
    title = f"Change by {one_line(by, 30)}" + f": the first {RANKED} of {len(table):,} words" * (
        len(table) > RANKED
    )
    figure, [axes] = _canvas(title, 1 + 0.2 * len(top), legend)
    axes.barh(range(len(top)), top["score"], color=[colours[q < LEVEL] for q in top["q"]])
    axes.set_yticks(range(len(top)), [one_line(word, 30) for word in top["word"]])
    axes.set_ylim(len(top) - 0.4, -0.6)
    axes.set_xlim(left=0)
    axes.set_xlabel("Score", fontsize=9)
    return figure.finish()
