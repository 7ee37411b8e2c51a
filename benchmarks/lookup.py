"""Time `wordregions senses`, from the start of Python to its answer."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import yaml
from common import machine, parser, race, record, row

from wordregions.building.workflow import ROOT
from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.induction.measures import Measures, Profile
from wordregions.induction.recipe import SLOTS, Recipe
from wordregions.induction.space import Space
from wordregions.inventory.sketch import make_sketch
from wordregions.inventory.writing import EXAMPLES, Senses, write_senses

LAYERS, WIDTH, REGIONS = (2, 8, 10, 12), 768, 2


def write_random_regions(count, out):
    """A folder with the sizes that BERT-base gives."""
    rng = np.random.default_rng(0)

    def normal(*shape):
        return rng.standard_normal((*shape, WIDTH), np.float32) / np.float32(WIDTH**0.5)

    def sentence():
        return Occurrence(rng.bytes(75).hex(), 0, 5)

    sketch = make_sketch(normal(2), np.zeros(2, int), [sentence(), sentence()], normal())
    sizes = np.full(REGIONS, 50)
    words = [
        Senses(
            Profile(f"word{n}", 100, normal(REGIONS, len(LAYERS)), sizes, sizes * 1.0, normal(len(SLOTS))),
            ["one, two, three"] * REGIONS,
            [[sentence() for _ in range(EXAMPLES)] for _ in range(REGIONS)],
            sketch,
        )
        for n in range(count)
    ]
    centre = normal(len(LAYERS))
    space = Space(centre, centre + 1, normal(len(LAYERS), 7), np.linspace(0, 1, 101), normal(len(SLOTS)))
    recipe = Recipe(**yaml.safe_load((ROOT / "config.yaml").read_bytes())["best"]["recipe"])
    write_senses(words, Measures(space, recipe), EncoderSettings("random", LAYERS), "en", out)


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
