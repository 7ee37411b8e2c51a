"""Does int8 move the development score? It takes WS-353's words from a run of configs/distances.yaml."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from common import parser, record, row
from scipy.stats import spearmanr
from wordregions.encoders.shards import encode_shard

from wordregions.encoders.models import read_settings
from wordregions.experiment.data.benchmarks import read_similarity
from wordregions.experiment.vector_sets import sense_vectors, stored_vectors
from wordregions.induction.clusterers import MEAN, Setting, cluster
from wordregions.induction.vectors import paired_cosines

CAP = 20
SYSTEMS = {"BERT+DBSCAN": Setting("dbscan", 0.5, 10), "BERT+mean": MEAN}


def score(pairs, rows, vectors, setting):
    largest = {
        word: sense_vectors(vectors[own], cluster(vectors[own], [setting], 0)[setting])[0]
        for word, own in rows.groupby("word").indices.items()
    }
    predicted = paired_cosines(*([largest[word] for word in pairs[side]] for side in ("word1", "word2")))
    return 100 * spearmanr(pairs["score"], predicted)[0]


def measure(run, store, pairs, scratch):
    rows = pd.concat(map(pd.read_parquet, (run / "occurrences").iterdir()))
    rows = rows[rows["word"].isin({*pairs["word1"], *pairs["word2"]})]
    rows = rows.sort_values(["word", "order", "start"]).groupby("word").head(CAP)
    rows.to_parquet(scratch / "rows.parquet")
    vectors = []
    for precision in ("auto", "int8"):
        settings = replace(read_settings(run / "encoder.json"), precision=precision)
        encode_shard(scratch / "rows.parquet", settings, store, scratch / "packs.json")
        vectors.append(stored_vectors(rows, [scratch / "packs.json"], store, settings, 12).astype(np.float32))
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
        with tempfile.TemporaryDirectory() as scratch:
            rows = list(measure(run, options.work / "vectors", pairs, Path(scratch)))
    note = f"WS-353: layer 12 of each word's first {CAP} occurrences in the run `distances` of --work."
    record("int8", rows, note, options)


if __name__ == "__main__":
    main()
