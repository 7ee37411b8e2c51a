"""Does int8 move the development score? It takes WS-353's words from a run of configs/distances.yaml."""

from dataclasses import replace

import numpy as np
import pandas as pd
from common import parser, record, row
from scipy.stats import spearmanr

from wordregions.encoders import Occurrence
from wordregions.encoders.models import read_settings
from wordregions.encoders.source import VectorSource
from wordregions.experiment.data.benchmarks import read_similarity
from wordregions.induction.clusterers import MEAN, Setting
from wordregions.induction.vectors import largest_first, paired_cosines

CAP = 20
SYSTEMS = {"BERT+DBSCAN": Setting("dbscan", 0.5, 10), "BERT+mean": MEAN}


def score(pairs, rows, vectors, setting):
    largest = {
        word: vectors[own][largest_first(setting.fit_predict(vectors[own])) == 0].mean(axis=0)
        for word, own in rows.groupby("word").indices.items()
    }
    predicted = paired_cosines(*([largest[word] for word in pairs[side]] for side in ("word1", "word2")))
    return 100 * spearmanr(pairs["score"], predicted)[0]


def measure(run, store, pairs):
    rows = pd.concat(map(pd.read_parquet, (run / "occurrences").iterdir()))
    rows = rows[rows["word"].isin({*pairs["word1"], *pairs["word2"]})]
    rows = rows.sort_values(["word", "order", "start"]).groupby("word").head(CAP)
    occurrences, vectors = list(map(Occurrence, rows["text"], rows["start"], rows["end"])), []
    for precision in ("auto", "int8"):
        settings = replace(read_settings(run / "encoder.json"), precision=precision)
        source = VectorSource(replace(settings, layers=(12,)), store)
        source.fill(occurrences)
        vectors.append(source.read(occurrences)[:, 0].astype(np.float32))
    for name, setting in SYSTEMS.items():
        usual, int8 = (score(pairs, rows, each, setting) for each in vectors)
        cells = f"ρ {int8:.2f}", "precision: auto", f"ρ {usual:.2f}", f"{int8 - usual:+.2f}", "within 0.5"
        cosine = f"cosine {paired_cosines(*vectors).mean():.5f}"
        yield row(f"WS-353 with int8, {name}", *cells, abs(int8 - usual) < 0.5, cosine)


def main():
    options = parser(__doc__).parse_args()
    run, rows = options.work / "runs/distances", [row("WS-353 with int8", "not run")]
    if run.exists() and options.data:
        pairs = read_similarity(options.data / "word-sim/EN-WS-353-ALL.txt")
        rows = list(measure(run, options.work / "vectors", pairs))
    note = f"WS-353: layer 12 of each word's first {CAP} occurrences in the run `distances` of --work."
    record("int8", rows, note, options)


if __name__ == "__main__":
    main()
