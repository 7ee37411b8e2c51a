"""Time writing the explorer's page, and opening it in Chromium, with many lines and with many words."""

import argparse
import shutil
import tempfile
from functools import partial
from pathlib import Path

from common import RESULTS, machine, publish, race
from playwright.sync_api import sync_playwright
from random_models import write_random_model
from texts import wikipedia_sentences

from wordregions import explore

SENSES, TARGET = 4, 2
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def open_page(page, path):
    page.goto("about:blank")
    page.goto(path.as_uri())
    page.wait_for_selector("#plot .point")
    page.evaluate(PAINTED)


def open_view(page, view):
    page.click(f"#tab-{view}")
    page.evaluate(PAINTED)


def measure(browser, title, counts, sentences, rounds):
    with tempfile.TemporaryDirectory() as scratch:
        folder, path, page = Path(scratch, "regions"), Path(scratch, "page.html"), browser.new_page()
        write_random_model(len(counts), counts[0], SENSES, sentences, folder, dimensions=64)
        steps = {"Write": partial(explore, folder, path), "Open": partial(open_page, page, path)}
        steps |= {
            view.title(): partial(open_view, page, view) for view in ("lines", "collocates", "timeline")
        }
        seconds = race(steps, rounds)[0]
        page.close()
        return {
            "Page": title,
            "Size": f"{path.stat().st_size / 1e6:.0f} MB",
            **{step: f"{each:.2f} s" for step, each in seconds.items()},
            f"Opens in {TARGET} s": "yes" if seconds["Open"] <= TARGET else "no",
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--out", type=Path, default=RESULTS, help="the folder of the page")
    options = parser.parse_args()
    lines, words = options.lines, options.lines // 100
    pages = {
        f"{lines:,} lines of one word": [lines],
        f"{lines:,} lines of 10 words": [lines // 10] * 10,
        f"{words:,} words with 100 lines each": [100] * words,
    }
    sentences = wikipedia_sentences()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rows = [measure(browser, *page, sentences, options.rounds) for page in pages.items()]
        note = (
            f"Sentences of gensim's Wikipedia sample, in {SENSES} random senses a word. Open: from the "
            "address to the painted map of the commonest word. The next three: from a click on that tab. "
            f"Medians of {options.rounds}, in Chromium {browser.version}. {machine('playwright')}"
        )
    publish("explorer", "The explorer", rows, [note], options.out)


if __name__ == "__main__":
    main()
