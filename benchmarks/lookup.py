"""Time `wordregions senses`, from the start of Python to its answer."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from common import machine, parser, race, record, row

from wordregions import SenseRegions, Usages
from wordregions.encoders import EncoderSettings
from wordregions.induction.clusterers import Setting
from wordregions.induction.measures import Measures
from wordregions.induction.recipe import SLOTS, Recipe
from wordregions.induction.signatures import Signer
from wordregions.induction.space import Space
from wordregions.inventory.labelled import Labelled
from wordregions.inventory.regions import SCHEMA
from wordregions.inventory.writing import save

LAYERS, WIDTH, REGIONS = (2, 8, 10, 12), 768, 2


def write_random_regions(count, out):
    """A folder with the sizes that BERT-base gives."""
    rng = np.random.default_rng(0)

    def normal(*shape):
        return rng.standard_normal((*shape, WIDTH), np.float32) / np.float32(WIDTH**0.5)

    def record_of(word, number):
        examples = [{"text": rng.bytes(75).hex(), "start": 0, "end": 5} for _ in range(3)]
        sizes = {"frequency": 100, "size": 50, "share": 0.5, "extent": 50}
        return {
            "word": word,
            "id": number,
            "name": "one, two, three",
            "proper": False,
            "examples": examples,
            **sizes,
        }

    words, centre = sorted(f"word{n}" for n in range(count)), normal(len(LAYERS))
    table = pa.Table.from_pylist([record_of(word, n) for word in words for n in range(REGIONS)], SCHEMA)
    space = Space(centre, centre + 1, normal(len(LAYERS), 7), np.linspace(0, 1, 101), normal(len(SLOTS)))
    arrays = normal(len(table), len(LAYERS)).astype(np.float16), normal(count, len(SLOTS)).astype(np.float16)
    encoder, measures = EncoderSettings("random", LAYERS), Measures(space, Recipe())
    usages = Usages.from_frame(pd.DataFrame(columns=["word", "text", "start", "end"]))  # a look-up reads none
    labelled = Labelled(usages, *np.empty((4, 0), int))
    regions = SenseRegions(table, *arrays, encoder, measures, "en", Setting("best"))
    regions.signer = Signer(Recipe())
    regions.signatures = normal(len(table), len(LAYERS)).astype(np.float16).reshape(len(table), -1)
    save(regions, labelled, out)


def main():
    options = parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        write_random_regions(options.words, Path(scratch, "regions"))
        line = [sys.executable, "-m", "wordregions", "senses", scratch, "word0"]
        ask = partial(subprocess.run, line, check=True, capture_output=True)
        seconds = race({"ours": ask}, 3 * options.rounds)[0]["ours"]
    work = f"The senses of one of {options.words:,} words"
    note = (
        f"Senses: the whole command, nearest senses included, on {REGIONS} random regions a word at "
        f"BERT-base's size; median of {3 * options.rounds}. {machine('numpy')}"
    )
    record("lookup", [row(work, f"{seconds:.2f} s", target="≤ 1 s", met=seconds <= 1)], note, options)


if __name__ == "__main__":
    main()
