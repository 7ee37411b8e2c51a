"""A small dated corpus, what a user does in its page, and what they see."""

import csv
import io
import random

import pandas as pd
from small_corpus import TINY

import wordregions
from wordregions import SenseModel, Usages

OTHERS = ["plant", "seal", "spring", "crane", "bat", "match", "pitch"]
TOPICS = [  # a line's sense is its topic
    ["money", "loans", "deposits", "interest", "credit", "savings"],
    ["river", "willows", "mud", "canal", "otters", "reeds"],
    ["blood", "organs", "seeds", "data", "tissue", "genes"],
]


def dated_corpus():
    """1,163 lines with `bank` and 24 with each other word, in documents of up to three lines."""
    rng, rows = random.Random(0), []
    for word, left in ({"bank": 1163} | dict.fromkeys(OTHERS, 24)).items():
        while left:
            year = rng.randrange(1900, 2000) if rng.random() < 0.96 else rng.randrange(1880, 1900)
            usual, count = rng.choices(range(3), [3, 2, year > 1950])[0], min(left, rng.randint(1, 3))
            topics = [rng.choice([usual, usual, usual, 0]) for _ in range(count)]
            sentence = "Item {} says {} and {} at the {word} bring {} to {}."
            lines = [
                sentence.format(left - n, *rng.sample(TOPICS[t], 4), word=word) for n, t in enumerate(topics)
            ]
            rows.append({"text": " ".join(lines), "year": year, "genre": rng.choice(["news", "new", "law"])})
            left -= count
    return pd.DataFrame(rows)


def device(phone):
    screen = {"width": 360, "height": 700} if phone else {"width": 1366, "height": 768}
    return {"viewport": screen, "has_touch": phone, "is_mobile": phone}


_DOTS = """all => all.map((dot) => {
  const { e, f } = dot.getScreenCTM();
  return { x: e, y: f, sense: dot.parentNode.dataset.sense, row: Number(dot.dataset.row) };
})"""


def page_of(texts, word, folder, **metadata):
    starts = [text.index(word) for text in texts]
    frame = pd.DataFrame({"word": word, "text": texts, "start": starts, **metadata})
    usages = Usages.from_frame(frame.assign(end=frame["start"] + len(word)))
    SenseModel(TINY).fit(usages, labels=[0] * len(texts)).save(folder)
    return wordregions.explore(folder, folder / "a.html")


def enter(page, box, text):
    page.locator(box).press_sequentially(text)
    page.press(box, "Enter")


def open_view(page, view):
    page.click(f"#tab-{view}")
    page.wait_for_selector(f"#view-{view}")


def dots(page):
    """Each one's place in the window, its sense such as `bank#1`, and its row among its word's lines."""
    return page.eval_on_selector_all("#plot .point", _DOTS)


def card(page, key):
    return page.locator(f'.sense[data-sense="{key}"]')


def lines(page):
    return page.locator(".kwic").all_text_contents()


def downloaded(page, button):
    with page.expect_download() as started:
        page.click(button)
    return started.value.path()


def downloaded_lines(page):
    text = downloaded(page, "#download-lines").read_bytes().decode()
    assert text.startswith("\ufeff") and text.endswith("\r\n")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def frame_of(model, word):
    """A word's usages with their `sense`, in the order of the page's rows."""
    frame = model.usages_.to_frame().assign(sense=model.labels_)
    return frame[frame["word"] == word].reset_index(drop=True)


def collocates(page):
    """(sense, collocate, count, score)"""
    open_view(page, "collocates")
    rows = page.eval_on_selector_all(
        "#collocates tbody tr",
        "all => all.map((row) => [row.closest('section').dataset.sense, "
        "...[...row.cells].map((cell) => cell.textContent)])",
    )
    return [(int(key.split("#")[1]), word, int(count), float(score)) for key, word, count, score in rows]


def timeline(page):
    """The texts of the cells in each row of the table, for the periods that have lines."""
    rows = page.eval_on_selector_all(
        "#timeline tbody tr:has(button)",
        "all => all.map((row) => [...row.cells].map((c) => c.textContent.trim()))",
    )
    return {period: cells for period, *cells in rows}
