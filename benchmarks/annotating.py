"""Time `annotate` from a file to a file, at each preset and with a peer's runtime as its encoder."""

import logging
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
from common import against, machine, parser, race, record, row

TARGETS = {"balanced": (2, 0.01), "fast": (5, 0.04)}  # the least speed-up, and the most loss of ARI
SAMPLE = 100  # usages of a word in the model
SCALED_WORDS, MOST_GROWTH = ["bank", "club", "spring", "square"], 11


def annotate_with(encoder, model, corpus, out, preset):
    from wordregions import annotate

    model._lexicon.method.encoding.source.encoder = encoder
    annotate(model, corpus, out, preset=preset, progress=False)
    return pd.read_parquet(out)


def score(marked, labelled):
    """The mean ARI of the one usage in each text that people have labelled."""
    from presets import mean_ari

    both = marked.merge(labelled, left_on=["line", "word", "start"], right_on=["line", "word", "offset"])
    return mean_ari(both, both["sense"])


def contestants_for(model, trial, options, scratch):
    """The encoder and the preset of each of our presets, and of the peer that is fastest on `trial`."""
    import peers

    from wordregions.encoders.hardware import choose_dtype
    from wordregions.model.presets import PRESETS

    source = model._lexicon.method.encoding.source
    ours, precision = source.encoder, str(choose_dtype("auto", source.encoder.device)).removeprefix("torch.")
    rivals = peers.tuned(options.model, source.settings.layers, precision, ours.device, scratch, trial)
    seconds, _ = race({name: partial(encode, trial) for name, encode in rivals.items()}, 1)
    peer = min(seconds, key=seconds.get)
    chosen = {preset: (ours, preset) for preset in PRESETS}
    return chosen | {peer: (SimpleNamespace(encode=rivals[peer]), "exact")}


def plot(speeds, scores, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.5, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, speed in speeds.items():
        is_ours, point = name in ("exact", *TARGETS), (speed, scores[name])
        axes.plot(*point, "o" if is_ours else "x", color="#0072b2" if is_ours else "#666666")
        offset = 0, 8 if is_ours else -16
        axes.annotate(name.split(",")[0], point, offset, textcoords="offset points", ha="center")
    axes.set(xlabel="Usages a second", ylabel="ARI on CoarseWSD-20", xlim=(0, 1.1 * max(speeds.values())))
    axes.set_ylim(min(scores.values()) - 0.05, max(scores.values()) + 0.05)
    axes.set_title(machine().split(";")[0], loc="left", fontsize=10)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=120)


def side_by_side(model, options, scratch):
    from presets import read

    from wordregions import Usages

    marked = read("coarsewsd", options.data).rename_axis("line").reset_index()
    marked[["line", "text"]].to_json(corpus := scratch / "corpus.jsonl", orient="records", lines=True)
    trial = Usages.from_frame(marked.sample(200, random_state=0)).occurrences()
    runs = {
        name: partial(annotate_with, encoder, model, corpus, scratch / "out.parquet", preset)
        for name, (encoder, preset) in contestants_for(model, trial, options, scratch).items()
    }
    seconds, labelled = race(runs, options.rounds)
    speeds = {name: len(labelled[name]) / seconds[name] for name in runs}
    scores = {name: score(marked, labelled[name]) for name in runs}
    plot(speeds, scores, options.out / f"presets-{options.device}.png")

    [peer] = runs.keys() - {"exact", *TARGETS}
    for preset in ("exact", *TARGETS):
        ratio, cells = speeds[preset] / speeds[peer], {}
        if preset in TARGETS:
            least, loss = TARGETS[preset]
            cells = against(ratio, least) | {"target": f"≥ {least}×, losing ≤ {loss} ARI"}
            cells["met"] &= scores[peer] - scores[preset] <= loss
        yield row(
            f"annotate {len(labelled[preset]):,} usages, {preset}",
            f"{speeds[preset]:,.0f} usages/s",
            peer,
            f"{speeds[peer]:,.0f} usages/s",
            **{"result": f"{ratio:.2f}×"} | cells,
            agreement=f"ARI {scores[preset]:.3f}; the peer's {scores[peer]:.3f}",
        )


def _timed(folder, files, out):
    """Usages, seconds and the process's peak megabytes."""
    from wordregions import SenseModel, annotate

    logging.getLogger("wordregions").setLevel(logging.ERROR)
    model = SenseModel.load(folder)
    model.predict(model.usages_[:64], preset="balanced")  # loads the encoder and the head
    started = time.perf_counter()
    usages = annotate(model, files, out, SCALED_WORDS, progress=False)["count"].sum()
    return usages, time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def growth(folder, options, scratch):
    files, sizes = sorted((options.data / "wikipedia").iterdir()), []
    for count in (1, 10):
        with ProcessPoolExecutor(1, get_context("forkserver")) as process:
            sizes.append(process.submit(_timed, folder, files[:count], scratch / "out.parquet").result())
    (few, quick, small), (many, slow, large) = sizes
    work, ratio = f"annotate, from {few:,} to {many:,} usages", slow / quick * 10 * few / many
    cells = {"result": f"{ratio:.1f}× for 10×", "target": f"≤ {MOST_GROWTH}×", "met": ratio <= MOST_GROWTH}
    yield row(f"{work}: time", f"{quick:.0f} to {slow:.0f} s", **cells)
    yield row(f"{work}: memory", f"{small:,.0f} to {large:,.0f} MB", result=f"{large / small:.2f}×")


def measure(options, scratch):
    from presets import read

    from wordregions import SenseModel, Usages

    sample = Usages.from_frame(read("coarsewsd_dev", options.data).groupby("word").head(SAMPLE))
    model = SenseModel(options.model, device=options.device, progress=False).fit(sample)
    model.save(scratch / "model")
    source = model._lexicon.method.encoding.source
    source.store = type(source.store)()  # nobody gets a vector for free
    return [*side_by_side(model, options, scratch), *growth(scratch / "model", options, scratch)]


def main():
    options, rows = parser(__doc__).parse_args(), [row("annotate", "not run")]
    logging.getLogger("wordregions").setLevel(logging.ERROR)
    if options.data and not options.random:
        with tempfile.TemporaryDirectory() as scratch:
            rows = measure(options, Path(scratch))
    note = (
        f"annotate: {options.model}, with senses found in {SAMPLE} usages of each word of CoarseWSD-20's "
        "training split. It labels all their occurrences in up to 200 test texts a word, and ARI is the "
        "mean over words for those that people labelled. Reading, finding, training the guessers, tagging "
        f"and writing are timed, and loading is not; median of {options.rounds}. The peer is the fastest of "
        "OpenVINO, ONNX Runtime and transformers, on whole sentences, inside the same annotate. The growth "
        f"is that of balanced, for {len(SCALED_WORDS)} words in 1 and 10 files of Wikipedia, once. "
        f"{machine('torch')}"
    )
    record("annotating", rows, note, options)


if __name__ == "__main__":
    main()
