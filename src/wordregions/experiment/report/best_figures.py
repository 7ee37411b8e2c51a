"""Draw the figures of a run of `best`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from wordregions.experiment.report.descriptions import dataset_label
from wordregions.experiment.report.figures import COLOURS, draw_word, principal_plane
from wordregions.model.estimator import SenseModel
from wordregions.model.sense_regions import SenseRegions

_BANDS = {"Under 20 occurrences in the corpus": 1, "20 to 99": 20, "100 to 999": 100, "1,000 or more": 1000}
_MOST_SHOWN = 6  # regions; more count as this many


def draw_senses(model: SenseModel, words: Sequence[str]) -> Figure:
    """Figure 1: the words' occurrences and named regions, on their first two principal axes."""
    regions, rows = model.regions_, [model.usages_.rows.get(word) for word in words]
    points = [
        regions[word][0].vector[None] if own is None else model.transform(model.usages_[own])
        for word, own in zip(words, rows, strict=True)
    ]
    projected, (xlabel, ylabel) = principal_plane(points)
    figure = Figure(figsize=(9, 4.6), layout="constrained")
    axes = figure.subplots()
    for word, own, flat, colour in zip(words, rows, projected, COLOURS, strict=False):
        labels = np.zeros(1, int) if own is None else model.labels_[own]
        draw_word(axes, flat, labels, colour)
        for region in regions[word]:
            tag, centre = f"{region.word} {region.id}", flat[labels == region.id].mean(axis=0)
            box = {"fc": "white", "ec": "none", "alpha": 0.7, "pad": 1}
            axes.annotate(tag, centre, (6, 6 - 18 * (region.id % 2)), textcoords="offset points", bbox=box)
            axes.plot([], [], "*", ms=9, color=colour, label=f"{tag}: {region.name} ({region.share:.0%})")
    figure.legend(loc="outside right upper", fontsize=8, frameon=False, handletextpad=0.2)
    axes.set(xticks=[], yticks=[], xlabel=xlabel, ylabel=ylabel)
    figure.supxlabel("Dots: occurrences. Stars: sense vectors. Ellipses: regions, to 2 s.d.", fontsize=8)
    return figure


def draw_merges(sweep: pd.DataFrame, regions: SenseRegions) -> Figure:
    """Development scores against `merge`: the chosen space in colour, the others in grey."""
    recipe, scores = regions.measures.recipe, sweep[sweep["stage"] == "regions"]
    panels = []
    for name, rows in scores.groupby("dataset", sort=False):
        measure = "tags agree, %" if name == "wic" else "ρ × 100"
        panels.append((f"{dataset_label(name)} ({measure})", rows, 100 * rows["value"]))
    panels.append(("Regions a development word", panels[0][1], panels[0][1]["regions_per_word"]))
    figure = Figure(figsize=(0.4 + 2.6 * len(panels), 3.2), layout="constrained")
    for axes, (title, rows, values) in zip(figure.subplots(1, len(panels)), panels, strict=True):
        for point, line in rows.sort_values("merge").groupby(["drop", "sense_layers"]):
            if point == (recipe.drop, recipe.sense_layers):
                axes.plot(line["merge"], values[line.index], color=COLOURS[1], marker="o", ms=4, zorder=3)
            else:
                axes.plot(line["merge"], values[line.index], color="#BBBBBB", lw=0.8)
        axes.axvline(recipe.merge, color=COLOURS[2], ls="--", lw=1)
        axes.set_title(title, loc="left", fontsize=10)
        axes.set_xlabel("merge")
    key = (
        f"Blue: the chosen space (drop {recipe.drop}, sense_layers {recipe.sense_layers}). "
        "Grey: the others. Dashed: the chosen merge."
    )
    figure.supxlabel(key, fontsize=8)
    return figure


def draw_sense_counts(regions: SenseRegions) -> Figure:
    """The share of words with each number of regions, by the word's frequency."""
    profiles = map(regions.profile, regions)
    frequency, count = np.array([(each.frequency, len(each.sizes)) for each in profiles]).T
    bands = np.searchsorted(list(_BANDS.values()), frequency, "right") - 1
    figure = Figure(figsize=(10, 2.8), layout="constrained")
    row = figure.subplots(1, len(_BANDS), sharey=True)
    for band, (axes, title) in enumerate(zip(row, _BANDS, strict=True)):
        words = np.bincount(count[bands == band].clip(max=_MOST_SHOWN), minlength=_MOST_SHOWN + 1)[1:]
        names = [*map(str, range(1, _MOST_SHOWN)), f"{_MOST_SHOWN}+"]
        axes.bar(names, words / max(words.sum(), 1), color=COLOURS[1])
        axes.set_title(f"{title}\n{words.sum():,} words", loc="left", fontsize=9)
        axes.set_xlabel("Regions")
    row[0].yaxis.set_major_locator(MaxNLocator(5))
    row[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    row[0].set_ylabel("Share of words")
    return figure
