"""Wrote this folder, with the package at commit 6d975e5 and tests/ on the path."""

import json
from pathlib import Path

import corrected
from sklearn.cluster import KMeans
from small_corpus import TINY

from wordregions import SenseModel

HERE = Path(__file__).parent


def answers(model):
    senses = [sense for word in model.regions_ for sense in model.regions_[word]]
    return {
        "senses": [[each.word, each.id, each.name, each.size, each.share] for each in senses],
        "vectors": [each.vector[:24].astype(float).round(4).tolist() for each in senses],
        "labels": model.labels_.tolist(),
    }


def write(name, **options):
    """The answers are those of the saved model, and then those after each undo."""
    model = SenseModel(TINY, progress=False, **options)
    corrected.fit(model, corrected.usages(words=["plant", "bank", "river"]), "garden", "spy")
    model.rename("river", 0, "left out")
    corrected.fit(model, corrected.usages(), "garden", "spy")  # the name now waits
    power = model.usages_.to_frame().query("topic == 'power'")["id"].tolist()
    model.split("plant", 0).rename("plant", 2, "spy").move(power[0], 2).move(power[1], -1)
    model.rename("bank", 1, "shore").merge("bank", [1, 0]).merge("plant", [0, 2])
    model.save(HERE / name)
    states = [answers(model)]
    while model.corrections_:
        states.append(answers(model.undo()))
    return states


if __name__ == "__main__":
    states = {
        "best": write("best", granularity="fine"),
        "raw": write("raw", space="raw", clusterer=KMeans(1)),
    }
    (HERE / "answers.json").write_text(json.dumps(states, separators=(",", ":")) + "\n")
