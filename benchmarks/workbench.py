"""Time the workbench in Chromium: opening models of a million lines, and correcting a word of 5,000."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from common import RESULTS, machine, publish
from playwright.sync_api import sync_playwright
from random_models import write_random_model
from texts import wikipedia_sentences

from wordregions import SenseModel

SENSES, WORD = 4, "word00000"
OPENS, EDITS = 2, 1  # the targets, in seconds
EARLIER = 300  # corrections that the word has before the second round of edits
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
IDLE = """() => new Promise((done) => {
  const look = () => (document.body.getAttribute("aria-busy") === "false" ? done() : setTimeout(look, 5));
  look();
})"""


@contextmanager
def serving(folder):
    command = [sys.executable, "-m", "wordregions", "serve", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.strip() for line in server.stdout if "http://" in line)
        finally:
            server.terminate()


def settle(page):
    page.evaluate(IDLE)
    page.evaluate(PAINTED)


def timed(page, action):
    started = time.perf_counter()
    action()
    settle(page)
    return time.perf_counter() - started


def row(step, model, seconds, target=None):
    typical = median(seconds)
    verdict = "–" if target is None else f"{target} s: {'yes' if typical <= target else 'no'}"
    return {
        "Step": step,
        "Model": model,
        "Median": f"{typical:.2f} s",
        "Slowest": f"{max(seconds):.2f} s",
        "Target": verdict,
    }


def opening(page, folder, title, rounds):
    starts, opens, timelines = [], [], []
    for _ in range(rounds):
        started = time.perf_counter()
        with serving(folder) as url:
            starts.append(time.perf_counter() - started)
            opens.append(timed(page, lambda url=url: page.goto(f"{url}#{WORD}")))
            assert page.locator("#plot .point").count()
            timelines.append(timed(page, lambda: page.press("#tab-timeline", "Enter")))
    return [
        row("From the command to its address", title, starts),
        row("From the address to the painted map", title, opens, OPENS),
        row("The first timeline", title, timelines),
    ]


def editing(page, folder, title, rounds):
    """Each edit is undone, so that the next finds the same senses."""

    def press(key):
        page.press(f'[data-key="{key}"]', "Enter")

    def tick():
        page.click("#tab-lines")
        page.check("#tick-all")

    def form(verb, text=""):
        page.click("#tab-map")
        settle(page)
        press(f"{verb} {WORD}#0")
        page.keyboard.type(text)

    def enter():
        page.keyboard.press("Enter")

    edits = {
        "Move 100 lines": (tick, lambda: press("move lines")),
        "Make a sense of 100 lines": (tick, lambda: press("new sense")),
        "Rename": (lambda: form("rename", "a name"), enter),
        "Merge": (lambda: form("merge"), enter),
        "Split": (lambda: None, lambda: press(f"split {WORD}#0")),
    }
    seconds = {name: [] for name in [*edits, "Undo"]}
    with serving(folder) as url:
        timed(page, lambda: page.goto(f"{url}#{WORD}"))
        for name, (prepare, edit) in list(edits.items()) * rounds:
            timed(page, prepare)
            seconds[name].append(timed(page, edit))
            seconds["Undo"].append(timed(page, lambda: page.press("#undo", "Enter")))
    return [row(name, title, each, EDITS) for name, each in seconds.items()]


def correct_often(folder):
    model = SenseModel.load(folder)
    with tempfile.TemporaryDirectory() as scratch:
        move = '{{"word": "{}", "edit": "move", "usage": "{}", "sense": 0}}\n'
        lines = [move.format(WORD, usage) for usage in model.concordance(WORD)["id"][-EARLIER:]]
        (file := Path(scratch, "moves.jsonl")).write_text("".join(lines))
        model.apply(file).save(folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--work", type=Path, default=Path("work/workbench"), help="keeps the models; 6 GB")
    parser.add_argument("--out", type=Path, default=RESULTS, help="the folder of the page")
    options, sentences = parser.parse_args(), wikipedia_sentences()

    def model(lines, in_full):
        words = options.lines // lines
        folder = options.work / f"{words}x{lines}"
        if not folder.exists():
            write_random_model(words, lines, SENSES, sentences, folder, in_full=in_full)
        return folder, f"{words:,} words of {lines:,} lines"

    (few, few_title), many = model(5000, in_full=1000), model(100, in_full=20)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory(dir=options.work) as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, copy = browser.new_page(), shutil.copytree(few, Path(scratch, "copy"))
        rows = opening(page, few, few_title, options.rounds) + opening(page, *many, options.rounds)
        rows += editing(page, copy, few_title, options.rounds)
        correct_often(copy)
        rows += editing(page, copy, f"The same, after {EARLIER} corrections of the word", options.rounds)
        note = (
            f"Sentences of gensim's Wikipedia sample, in {SENSES} random senses a word. A fifth of the lines "
            "have full vectors, of BERT-base's size. An edit is timed from the key to the painted page, and "
            f"is saved by then. {options.rounds} rounds in Chromium {browser.version}. {machine('starlette')}"
        )
    publish("workbench", "The workbench", rows, [note], options.out, text_columns=2)


if __name__ == "__main__":
    main()
