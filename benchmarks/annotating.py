"""Time labelling at each preset beside the fastest peer, and `annotate` on ten times a corpus."""

import logging
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from common import against, machine, parser, race, record, row

TARGETS = {"balanced": (6, 0.02), "fast": (12, 0.05)}  # the least speed-up, and the most loss of ARI
TIMED, TRIAL = 300, 48  # usages on which the full encoders are timed, and on which the peers are tuned
LONGEST = 1000  # characters; a peer cannot take a longer text whole
SPOKEN, SMALL_MODEL = ["security", "power"], 100  # words of the speeches, and the model's lines of each
SCALED_WORDS, MOST_GROWTH = ["bank", "club", "spring", "square"], 11


def fitted(usages, options, language="en"):
    from wordregions import SenseModel

    store = options.work / "vectors"
    return SenseModel(language=language, store=store, device=options.device, progress=False).fit(usages)


def without_store(model):
    """So that nobody gets a vector for free. The encoders are loaded."""
    model.store = None
    method = model._lexicon.method
    return [source.encoder for source in (method.encoding.source, method.small_source())]


def keep_small_vectors(model):
    """As a model does of a word with over 300 lines."""
    from wordregions.induction.forms import for_encoder

    method, usages = model._lexicon.method, model.usages_
    words = usages.table["word"].to_pylist()
    method.small_source().fill(for_encoder(words, usages.occurrences(), method.signer.forms))


def fastest_peer(model, trial, scratch):
    import peers

    from wordregions.encoders.hardware import choose_dtype

    source = model._lexicon.method.encoding.source
    device = source.encoder.device
    precision = str(choose_dtype("auto", device)).removeprefix("torch.")
    folder = Path(tempfile.mkdtemp(dir=scratch))
    rivals = peers.tuned(source.settings.model, source.settings.layers, precision, device, folder, trial)
    seconds, _ = race({name: partial(encode, trial) for name, encode in rivals.items()}, 1)
    return next((name, rivals[name]) for name in sorted(seconds, key=seconds.get))


def side_by_side(title, model, usages, peer, score, rounds):
    """`score` gives the cell on agreement, and the loss of ARI if there is one, from a preset's labels."""
    from wordregions.induction.vectors import spread

    (name, encode), some = peer, usages[spread(len(usages), TIMED)]
    runs = {preset: partial(model.predict, usages, preset=preset) for preset in TARGETS}
    runs |= {"exact": partial(model.predict, some, preset="exact"), name: partial(encode, some.occurrences())}
    seconds, labels = race(runs, rounds)
    speeds = {run: (len(usages) if run in TARGETS else len(some)) / seconds[run] for run in runs}
    for preset in ("exact", *TARGETS):
        ratio = speeds[preset] / speeds[name]
        cells = {"result": f"{ratio:.2f}×"}
        if preset in TARGETS:
            (least, most_lost), (agreement, lost) = TARGETS[preset], score(labels[preset])
            cells = against(ratio, least) | {"agreement": agreement}
            if lost is not None:
                cells["target"] += f", losing ≤ {most_lost} ARI"
                cells["met"] &= lost <= most_lost
        ours, theirs = (f"{speeds[run]:,.0f} usages/s" for run in (preset, name))
        yield row(f"Label {len(usages):,} usages of {title}, {preset}", ours, name, theirs, **cells)


def on_labelled_set(title, known, new, language, options, scratch):
    """The rows of the table, and the peer."""
    from presets import keep_vectors, mean_ari, with_nearest

    from wordregions import Usages

    new = new[new["text"].str.len() <= LONGEST]
    model, usages = fitted(Usages.from_frame(known), options, language), Usages.from_frame(new)
    keep_vectors(model, usages)
    exact = mean_ari(new, with_nearest(model, usages, model.predict(usages, preset="exact")))

    def score(labels):
        ari = mean_ari(new, with_nearest(model, usages, labels))
        return f"ARI {ari:.3f}; exact has {exact:.3f}", exact - ari

    without_store(model)
    keep_small_vectors(model)
    peer = fastest_peer(model, usages.occurrences()[:: len(usages) // TRIAL], scratch)
    return list(side_by_side(title, model, usages, peer, score, options.rounds)), peer


def on_small_model(peer, options):
    """Here the time includes the small encoder's pass over the model's own lines."""
    from wordregions import find
    from wordregions.induction.vectors import spread

    speeches = options.data / "corpora/sotu.jsonl.gz"
    model = fitted(find(speeches, SPOKEN, max_occurrences=SMALL_MODEL), options)
    frame = (found := find(speeches, SPOKEN)).to_frame()
    usages = found[
        (~frame["id"].isin(model.usages_.to_frame()["id"]) & (frame["text"].str.len() <= LONGEST)).to_numpy()
    ]
    rows = spread(len(usages), TIMED)
    exact = model.predict(usages[rows], preset="exact")

    def score(labels):
        return f"{(labels[rows] == exact).mean():.0%} as exact", None

    without_store(model)
    title = f"the speeches with a model of {len(model.usages_)} lines"
    return list(side_by_side(title, model, usages, peer, score, options.rounds))[1:]


def _timed(folder, files, out):
    """Usages, seconds and the process's peak megabytes."""
    from wordregions import SenseModel, annotate

    logging.getLogger("wordregions").setLevel(logging.ERROR)
    without_store(model := SenseModel.load(folder))
    started = time.perf_counter()
    usages = annotate(model, files, out, SCALED_WORDS, progress=False)["count"].sum()
    return usages, time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def growth(known, options, scratch):
    from wordregions import Usages

    fitted(Usages.from_frame(known[known["word"].isin(SCALED_WORDS)]), options).save(scratch / "model")
    files, sizes = sorted((options.data / "wikipedia").iterdir()), []
    for count in (1, 10):
        with ProcessPoolExecutor(1, get_context("forkserver")) as process:
            sizes.append(
                process.submit(_timed, scratch / "model", files[:count], scratch / "out.parquet").result()
            )
    (few, quick, small), (many, slow, large) = sizes
    work, ratio = f"annotate, from {few:,} to {many:,} usages", slow / quick * 10 * few / many
    cells = {"result": f"{ratio:.1f}× for 10×", "target": f"≤ {MOST_GROWTH}×", "met": ratio <= MOST_GROWTH}
    yield row(f"{work}: time", f"{quick:.0f} to {slow:.0f} s", **cells)
    yield row(f"{work}: memory", f"{small:,.0f} to {large:,.0f} MB", result=f"{large / small:.2f}×")


def measure(options, scratch):
    from presets import parted, read

    known, new = read("coarsewsd_dev", options.data), read("coarsewsd", options.data)
    english, peer = on_labelled_set("CoarseWSD-20", known, new, "en", options, scratch)
    english += on_small_model(peer, options)
    german, _ = on_labelled_set("DWUG DE", *parted(read("dwug_de", options.data)), "de", options, scratch)
    return [*english, *german, *growth(known, options, scratch)]


def main():
    options, rows = parser(__doc__).parse_args(), [row("Label usages", "not run")]
    logging.getLogger("wordregions").setLevel(logging.ERROR)
    if options.data and not options.random:
        with tempfile.TemporaryDirectory() as scratch:
            rows = measure(options, Path(scratch))
    note = (
        "Label: `predict` with the default encoders. CoarseWSD-20's senses are found in up to 200 training "
        "usages a word, and its test usages are labelled; DWUG DE's are found in two thirds of a word's, and "
        "the rest are labelled. ARI is the mean over words, with the nearest sense for a usage of no known "
        "sense. Loading is not timed, nor in these two sets the "
        "small encoder's pass over the model's own lines. The peer is the fastest of OpenVINO, ONNX Runtime "
        f"and transformers. It only encodes whole sentences, and like exact is timed on {TIMED} of the "
        f"usages. Median of {options.rounds}. The growth is that of balanced, for {len(SCALED_WORDS)} words "
        f"in 1 and 10 files of Wikipedia, once. {machine('torch')}"
    )
    record("annotating", rows, note, options)


if __name__ == "__main__":
    main()
