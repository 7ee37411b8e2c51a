"""Time the commands that ask about one word, or correct it, in a small model and in a large one."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from common import machine, parser, race, record, row
from random_models import write_random_model
from texts import wikipedia_sentences

LINES, SENSES, FEW_WORDS = 84, 2, 10  # with 12,000 words, that is a million usages
WORD, MOST_GROWTH = "word00005", 1.5
COMMANDS = {"senses": [], "concordance": [], "edit": ["rename", "0", "mine"]}


def ask(command, folder):
    line = [sys.executable, "-m", "wordregions", command, folder, WORD, *COMMANDS[command]]
    subprocess.run(line, check=True, capture_output=True)


def main():
    options = parser(__doc__).parse_args()
    sentences = [f"Line {n} is made up." for n in range(99)] if options.random else wikipedia_sentences()
    with tempfile.TemporaryDirectory() as scratch:
        folders = {FEW_WORDS: Path(scratch, "small"), options.words: Path(scratch, "large")}
        for words, folder in folders.items():
            write_random_model(words, LINES, SENSES, sentences, folder)
        calls = {
            (command, words): partial(ask, command, folders[words])
            for command in COMMANDS
            for words in folders
        }
        seconds = race(calls, 3 * options.rounds)[0]
    rows = []
    for command in COMMANDS:
        small, large = seconds[command, FEW_WORDS], seconds[command, options.words]
        work = f"{command} on one word, from {FEW_WORDS * LINES:,} to {options.words * LINES:,} usages"
        verdict = {
            "result": f"{large / small:.1f}×",
            "target": f"≤ {MOST_GROWTH}×",
            "met": large / small <= MOST_GROWTH,
        }
        rows.append(row(work, f"{small:.2f} to {large:.2f} s", **verdict))
    note = (
        f"One word: the whole command, on models with {LINES} usages and {SENSES} random senses a word, at "
        f"BERT-base's size. senses also finds the nearest of all senses. "
        f"Median of {3 * options.rounds}. {machine('numpy')}"
    )
    record("lookup", rows, note, options)


if __name__ == "__main__":
    main()
