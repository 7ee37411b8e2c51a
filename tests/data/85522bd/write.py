"""Write the folders beside this file, and record what is answered from them. Run it with commit 85522bd.

tests/test_released.py asks the same questions of today's code.
"""

import contextlib
import io
import json
import random
import shutil
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import wordregions
from wordregions.cli import main

HERE = Path(__file__).parent
MODEL = "google/bert_uncased_L-2_H-128_A-2"
WORDS = ["plant", "bank", "soft drink"]
TOPICS = {
    "The green plant has {} and {} in the garden.": "leaves flowers roots seeds stems petals thorns berries",
    "Workers at the power plant burn {} and {} all day.": "coal oil gas wood waste peat diesel fuel",
    "The bank lends money for {} and {}.": "houses cars farms shops boats schools hotels mills",
    "Along the river bank we saw {} and {}.": "ducks reeds willows frogs otters herons swans rocks",
    "She bought a soft drink with {} and {}.": "sugar lemon ice mint ginger lime honey cherry",
}
TEXT = "The plant burns coal. A green Plant has leaves."


def corpus_lines():
    rng = random.Random(0)
    return [
        template.format(*rng.sample(nouns.split(), 2))
        for template, nouns in TOPICS.items()
        for _ in range(12)
    ]


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        assert main(list(map(str, arguments))) == 0
    return json.loads(out.getvalue())


def answers(folder):
    regions = wordregions.load(folder)
    found = {
        "senses": {word: printed("senses", folder, word, "--json") for word in WORDS},
        "vectors": [region.vector[:8].tolist() for word in WORDS for region in regions[word]],
        "compare": printed("compare", folder, "plant", "bank", "--json"),
        "in_context": regions.similarity_in_context(TEXT, (4, 9), "The bank lends money.", (4, 8)),
    }
    if isinstance(regions, wordregions.SenseRegions):
        found["tags"] = list(map(asdict, regions.tag(TEXT, "plant")))
        found["hypernymy"] = regions.hypernymy("bank", "plant")
    return json.loads(json.dumps(found))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("a.txt").write_text("\n".join(corpus_lines()))
        config = {"best": {"background": {"words": 40}}, "encoder": {"precision": "float32"}}
        wordregions.build("a.txt", "out", WORDS, model=MODEL, config=config)
        shutil.copytree("out/regions", HERE / "format2")
        Path("pairs.txt").write_text("plant,bank,1\nplant,soft drink,2\nbank,soft drink,3\n")
        paper = {
            "corpus": {"source": "a.txt", "articles": None},
            "max_occurrences": 24,
            "similarity": {"dev": ["pairs.txt"], "test": ["test.txt"]},
        }
        shutil.copy("pairs.txt", "test.txt")
        Path("paper.json").write_text(json.dumps(paper))
        options = "--configfile", "configs/smoke.yaml", "paper.json"
        subprocess.run(
            [sys.executable, "-m", "wordregions", "run", "results/smoke/regions", *options], check=True
        )
        shutil.copytree("results/smoke/regions", HERE / "format1")
    recorded = {name: answers(HERE / name) for name in ("format1", "format2")}
    (HERE / "answers.json").write_text(json.dumps(recorded) + "\n")
