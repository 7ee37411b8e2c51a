"""Do the senses of `best` hold for other sample sizes and encoders? Run configs/best.yaml first."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from common import publish
from wordregions.encoders.shards import encode_shard

from wordregions.building.workflow import ROOT
from wordregions.corpus.occurrences import find_occurrences, sample_occurrences
from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import pin_model
from wordregions.files import read_json, write_parquet
from wordregions.induction.induce import Inducer
from wordregions.induction.recipe import Recipe
from wordregions.induction.samples import gather_samples, list_probes, read_samples

ENCODERS = {
    "google-bert/bert-base-uncased": (10, 12),
    "distilbert/distilbert-base-uncased": (5, 6),
    "FacebookAI/roberta-base": (10, 12),
    "google/bert_uncased_L-2_H-128_A-2": (1, 2),
}
NAMED = ["plant", "bank", "bat", "cell", "oxygen", "giraffe"]
CAPS = [20, 50, 100, 500, 2000]
# Model-labelled, and not looked at while the method was designed.
SEVERAL = """
light table band letter field wave race kind right mean train park fine bear lead plane current mass
order party record scale space stage square suit tie trunk volume draft
""".split()  # noqa: SIM905
ONE = """
hydrogen penguin trumpet tomato thursday librarian surgeon sulfur submarine daughter rainforest chemistry
cinnamon locomotive diabetes poetry glacier electricity mosque basketball grandmother vaccine sculptor
limestone parliament november earthquake novelist aluminium carbohydrate
""".split()  # noqa: SIM905
BACKGROUND_STEP = 3  # every third word of the run's background


def draw(run: Path, folder: Path) -> None:
    """Write the occurrences and counts of the words and of the background, and the probes."""
    background, words = read_json(run / "background/words.json")[::BACKGROUND_STEP], NAMED + SEVERAL + ONE
    sentences = sorted((run / "sentences").glob("*.parquet"))
    found = [folder / f"{path.stem}.npz" for path in sentences]
    for path, out in zip(sentences, found, strict=True):
        find_occurrences(path, words, max(CAPS), out)
    sample_occurrences(found, sentences, words, max(CAPS), [folder / "all.parquet"], folder / "words.parquet")
    rows = pd.read_parquet(folder / "all.parquet").sort_values(["word", "order", "start"])
    write_parquet(
        folder / "words-rows.parquet",
        rows[rows["word"].isin(NAMED) | (rows.groupby("word").cumcount() < 100)],
    )
    rows = pd.concat(map(pd.read_parquet, (run / "contexts").glob("background_*.parquet")))
    write_parquet(folder / "background-rows.parquet", rows[rows["word"].isin(background)])
    write_parquet(
        folder / "background.parquet",
        pd.read_parquet(run / "background/counts.parquet").query("word in @background"),
    )
    write_parquet(folder / "probes-rows.parquet", list_probes(background + words, {}))


def encode(settings: EncoderSettings, store: Path, folder: Path) -> tuple[list, list]:
    names = ["background", "words", "probes"]
    manifests = [folder / f"{name}.json" for name in names]
    for name, manifest in zip(names, manifests, strict=True):
        encode_shard(folder / f"{name}-rows.parquet", settings, store, manifest)
    for name in names[:2]:
        rows, counts = folder / f"{name}-rows.parquet", folder / f"{name}.parquet"
        gather_samples([rows], manifests, counts, store, settings, {}, 0, 1, folder / name)
    return list(read_samples([folder / "background"])), list(read_samples([folder / "words"]))


def induce(inducer: Inducer, prepared, cap: int):
    return inducer.induce(prepared._replace(points=prepared.points[:cap]))[0]


def unknown_rates(inducer: Inducer, words: list) -> tuple[float, float]:
    """From 50 occurrences' regions, tag 50 more. Then take away the most distinct region, and tag its own."""
    measures, known, removed = inducer.measures, [], []
    for prepared in words:
        profile, later = induce(inducer, prepared, 50), prepared.points[50:100]
        chances, doubt = measures.posterior(profile, later)
        known += list(doubt > 0.5)
        if len(profile.sizes) > 1:
            cosines = profile.centres[-1] @ profile.centres[-1].T
            gone = np.sort(cosines, axis=1)[:, -2].argmin()
            rest = replace(
                profile, means=np.delete(profile.means, gone, 0), sizes=np.delete(profile.sizes, gone)
            )
            removed += list((measures.posterior(rest, later)[1] > 0.5)[chances.argmax(axis=1) == gone])
    return np.mean(known), np.mean(removed)


def count_named(inducer: Inducer, words: dict) -> dict:
    row = {}
    for word in NAMED:
        sizes = sorted({min(cap, len(words[word].points)) for cap in CAPS})
        counts = [len(induce(inducer, words[word], size).sizes) for size in sizes]
        row[f"{word}, up to {sizes[-1]:,}"] = " ".join(map(str, counts))
    return row


def count_listed(inducer: Inducer, words: dict) -> dict:
    row = {}
    for heading, group in (("Several senses", SEVERAL), ("One sense", ONE)):
        for cap in (20, 100):
            split = sum(len(induce(inducer, words[word], cap).sizes) > 1 for word in group)
            row[f"{heading}, split at {cap}"] = f"{split} of {len(group)}"
    known, removed = unknown_rates(inducer, [words[word] for word in SEVERAL + ONE])
    return row | {"Unknown, all regions": f"{known:.0%}", "Unknown, own region removed": f"{removed:.0%}"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("work"))
    parser.add_argument("--choice", type=Path, default=Path("results/best/choice.json"))
    arguments = parser.parse_args()
    recipe, named, listed = Recipe(**read_json(arguments.choice)), [], []
    default = yaml.safe_load((ROOT / "config.yaml").read_text(encoding="utf-8"))["best"]["recipe"]["split"]
    with tempfile.TemporaryDirectory() as scratch:
        draw(arguments.work / "runs/best", Path(scratch))
        for model, layers in ENCODERS.items():
            settings = pin_model(EncoderSettings(model, layers))
            background, samples = encode(settings, arguments.work / "vectors", Path(scratch))
            for split in sorted({default, recipe.split}):
                inducer = Inducer(background, replace(recipe, split=split))
                words = {each.sample.word: each for each in inducer.prepare(samples)}
                label = {"Encoder": Path(model).name, "split": str(split)}
                named.append(label | count_named(inducer, words))
                listed.append(label | count_listed(inducer, words))
    method = (
        "Each encoder's top layer and the one at about five sixths of its depth, the recipe that the sweep "
        f"chose for BERT, also with the default split, and a background of {len(background):,} words."
    )
    caps = ", ".join(f"{cap:,}" for cap in CAPS)
    notes = [f"Regions from the first {caps} occurrences, as far as the corpus has them.", method]
    publish("senses-named", "Number of senses by sample size and encoder", named, notes)
    notes = [
        "The two lists of words are model-labelled. A word of one sense may still be a name in Wikipedia.",
        "Unknown: the share of new occurrences that get no known sense, with regions from 50 occurrences. "
        "First with all regions, then for a word's most distinct region after it is taken away.",
        method,
    ]
    publish("senses-lists", "Words that split, and unknown senses", listed, notes)


if __name__ == "__main__":
    main()
