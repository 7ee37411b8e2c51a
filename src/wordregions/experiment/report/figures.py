"""Draw a run's figures. The caller draws and saves them under `STYLE`."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse, Rectangle
from matplotlib.ticker import NullLocator, PercentFormatter

from wordregions.experiment.report.descriptions import dataset_label, system_label
from wordregions.experiment.sweeps.settings import mean_scores
from wordregions.experiment.vector_sets import VectorSet, region_members
from wordregions.files import StrPath, atomic
from wordregions.induction.clusterers import Setting
from wordregions.induction.vectors import NOISE, unit_vectors

# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = ["#009E73", "#0072B2", "#D55E00", "#CC79A7", "#E69F00", "#56B4E9", "#F0E442", "#000000"]
MOST_POINTS = 1000  # of one word in Figure 1
STYLE: dict = {"font.size": 9, "axes.spines.top": False, "axes.spines.right": False, "text.parse_math": False}


def save_figure(figure: Figure, paths: Sequence[StrPath]) -> None:
    for path in paths:
        with atomic(path) as draft:
            undated = {"CreationDate": None} if draft.suffix == ".pdf" else None
            figure.savefig(draft, dpi=150, metadata=undated)


def draw_word(axes: Axes, points: np.ndarray, labels: np.ndarray, colour: str) -> None:
    noise = labels == NOISE
    axes.plot(*points[~noise][:MOST_POINTS].T, "o", ms=3, mew=0, color=colour)
    axes.plot(*points[noise][:MOST_POINTS].T, "x", ms=3.5, mew=0.6, color=colour, alpha=0.6)
    for rows in region_members(labels):
        centre = points[rows].mean(axis=0)
        axes.plot(*centre, "*", ms=11, color=colour, mec="black", mew=0.6, zorder=3)
        if len(rows) > 2:
            variances, directions = np.linalg.eigh(np.cov(points[rows].T))
            width, height = 4 * np.sqrt(variances.clip(0))
            angle = np.degrees(np.arctan2(directions[1, 0], directions[0, 0]))
            style = "--" if noise.all() else "-"
            outline = Ellipse(centre, width, height, angle=angle, fc=(colour, 0.12), ec=colour, ls=style)
            axes.add_patch(outline)


def principal_plane(sets: Sequence[np.ndarray]) -> tuple[list[np.ndarray], tuple[str, str]]:
    """Each set of vectors on the first two principal axes of all, and those axes' labels."""
    sample = np.vstack([vectors[:MOST_POINTS] for vectors in sets])
    centre = sample.mean(axis=0)
    spread, directions = np.linalg.eigh((sample - centre).T @ (sample - centre))
    shares = spread[[-1, -2]] / (spread.sum() or 1)
    labels = f"Principal axis 1 ({shares[0]:.0%} of variance)", f"Principal axis 2 ({shares[1]:.0%})"
    return [(vectors - centre) @ directions[:, [-1, -2]] for vectors in sets], labels


def draw_regions(vector_sets: Sequence[VectorSet], panels: Mapping[str, Setting]) -> Figure:
    """Figure 1: the words' unit vectors on their first two principal axes, a panel per system."""
    projected, (xlabel, ylabel) = principal_plane([unit_vectors(each.vectors) for each in vector_sets])
    figure = Figure(figsize=(3.6 * len(panels), 3.9), layout="constrained")
    row = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (system, setting) in zip(row, panels.items(), strict=True):
        for vector_set, points, colour in zip(vector_sets, projected, COLOURS, strict=False):
            labels = vector_set.labels[setting]
            draw_word(axes, points, labels, colour)
            count = len(region_members(labels))
            state = f"{count} region{'s' * (count > 1)}" if labels.max() > NOISE else "all noise"
            label = f"{vector_set.word}: {state if vector_set.frequency else 'unseen'}"
            axes.plot([], [], "o", color=colour, label=label)
        axes.legend(loc="best", fontsize=8, handletextpad=0.2, framealpha=0.7)
        tuned = " (tuned)" if "-tuned" in system else ""
        axes.set_title(f"{system_label(system)}, {setting.describe()}{tuned}", fontsize=9)
        axes.set(xticks=[], yticks=[], xlabel=xlabel)
    row[0].set_ylabel(ylabel)
    key = "Dots: occurrences. Crosses: noise. Stars: sense vectors. Ellipses: regions, to 2 s.d."
    figure.supxlabel(key, fontsize=8)
    return figure


def _heat_map(axes: Axes, grid: pd.DataFrame, chosen: tuple[int, int], limits: tuple[float, float]) -> None:
    axes.imshow(grid, cmap="viridis", vmin=limits[0], vmax=limits[1], aspect="auto")
    for (row, column), value in np.ndenumerate(grid.to_numpy()):
        colour = "black" if value > 0.4 * limits[0] + 0.6 * limits[1] else "white"
        axes.text(column, row, f"{value:.1f}", ha="center", va="center", color=colour, fontsize=8)
    corner = chosen[1] - 0.5, chosen[0] - 0.5
    axes.add_patch(Rectangle(corner, 1, 1, fill=False, ec="red", lw=2, clip_on=False))
    axes.set_yticks(range(len(grid)), [f"{value:g}" for value in grid.index])
    axes.spines[:].set_visible(False)


def draw_sweep(sweep: pd.DataFrame, choice: Mapping[str, Sequence[dict]]) -> Figure:
    """Development scores over ε × MinPts and over K, with the chosen settings framed."""
    titles = {
        "similarity": "Similarity: ρ × 100 on",
        "relations": "Relations: mean validation F1 × 100 (SVM) on",
    }
    means = mean_scores(sweep).assign(value=lambda table: 100 * table["value"])
    figure = Figure(figsize=(8.5, 6), layout="constrained")
    rows = figure.subplots(2, 2, width_ratios=[8, 1])
    for (task, title), (left, right) in zip(titles.items(), rows, strict=True):
        scores = means[means["task"] == task]
        limits = scores["value"].min(), scores["value"].max()
        best = {fields["method"]: fields for fields in choice[task]}
        dbscan = scores[scores["method"] == "dbscan"].pivot(index="min_pts", columns="eps", values="value")
        place = dbscan.index.get_loc(best["dbscan"]["min_pts"]), dbscan.columns.get_loc(best["dbscan"]["eps"])
        _heat_map(left, dbscan, place, limits)
        left.set_xticks(range(dbscan.shape[1]), [f"{eps:g}" for eps in dbscan.columns])
        datasets = ", ".join(map(dataset_label, sweep.loc[sweep["task"] == task, "dataset"].unique()))
        left.set(xlabel="DBSCAN, ε", ylabel="MinPts")
        left.set_title(f"{title} {datasets}", loc="left", fontsize=10)
        gmm = scores[scores["method"] == "gmm"].set_index("k")[["value"]]
        _heat_map(right, gmm, (gmm.index.get_loc(best["gmm"]["k"]), 0), limits)
        right.set(xlabel="GMM", ylabel="K", xticks=[])
    return figure


def draw_region_counts(counts: pd.DataFrame) -> Figure:
    """For each setting, the share of words by number of clusters."""
    bins = ["all noise", "1", "2", "3", "4", "5+"]
    colours = ["#BBBBBB", *(COLOURS[index] for index in (5, 0, 4, 3, 2))]
    names = counts["method"].str.upper() + ", " + counts["setting"]
    clusters = counts["clusters"].clip(upper=len(bins) - 1)
    words = counts.groupby([names, clusters])["words"].sum().unstack(fill_value=0)
    words = words.reindex(columns=range(len(bins)), fill_value=0)
    shares = words.div(words.sum(axis=1), axis=0)
    figure = Figure(figsize=(8, 1.3 + 0.4 * len(shares)), layout="constrained")
    axes = figure.subplots()
    for column, (name, colour) in enumerate(zip(bins, colours, strict=True)):
        widths, left = shares[column], shares.iloc[:, :column].sum(axis=1)
        bars = axes.barh(shares.index, widths, left=left, color=colour, label=name)
        axes.bar_label(bars, [f"{share:.0%}" * (share >= 0.04) for share in widths], label_type="center")
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlim=(0, 1), xlabel=f"Share of the {words.sum(axis=1).max():,.0f} words found in the corpus")
    figure.legend(title="Regions per word", ncols=len(bins), loc="outside upper center", frameon=False)
    return figure


def draw_caps(curve: pd.DataFrame) -> Figure:
    """The similarity scores, and the share of words with several regions, against the occurrence cap."""
    panels = [
        ("dev", "value", "Development pairs (ρ × 100)"),
        ("test", "value", "Test pairs, micro average (ρ × 100)"),
        ("test", "several_regions", "Test words with several regions (%)"),
    ]
    figure = Figure(figsize=(10.5, 3.5), layout="constrained")
    for axes, (split, column, title) in zip(figure.subplots(1, 3), panels, strict=True):
        by_system = curve[curve["split"] == split].groupby("system", sort=False)
        for (system, rows), colour, marker in zip(by_system, COLOURS, "so^", strict=False):
            label = ", ".join([system_label(system), *rows["setting"].dropna()[:1]])
            axes.plot(rows["cap"], 100 * rows[column], marker=marker, ms=4, color=colour, label=label)
            if column == "value":
                low, high = 100 * rows["ci_low"], 100 * rows["ci_high"]
                axes.fill_between(rows["cap"], low, high, color=colour, alpha=0.12, lw=0)
        axes.set(xscale="log", xlabel="Occurrences a word, at most")
        axes.set_title(title, loc="left", fontsize=10)
        axes.set_xticks(curve["cap"].unique(), list(map(str, curve["cap"].unique())))
        axes.xaxis.set_minor_locator(NullLocator())
    figure.legend(*axes.get_legend_handles_labels(), ncols=3, loc="outside upper center", frameon=False)
    return figure
