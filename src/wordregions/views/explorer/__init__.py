"""Write the explorer: one HTML file that needs no network."""

import base64
import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np

from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, check_output
from wordregions.induction.vectors import NOISE, spread
from wordregions.inventory.labelled import Labelled
from wordregions.inventory.loading import load_labelled, load_senses
from wordregions.inventory.regions import Neighbour, Region
from wordregions.inventory.sketch import DRAWN

MOST_WORDS = 20_000
REACH = 400  # characters shown on each side of a word


def _script(value: object, kind: str) -> str:
    """JSON in which no text can end the element. The page parses a word's only when it is shown."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" class="{kind}">{text}</script>\n'


def _bytes(array: np.ndarray) -> dict:
    """Each row as signed bytes and a scale."""
    scales = np.abs(array).max(axis=1, initial=1e-9) / 127
    values = np.rint(array / scales[:, None]).astype(np.int8)
    return {
        "scales": [float(f"{x:.4g}") for x in scales],
        "bytes": base64.b64encode(values.tobytes()).decode(),
    }


def _record(senses: list[Region], neighbours: list[list[Neighbour]], labelled: Labelled, place: int) -> dict:
    """One word's data. Sentences come in three parts, since JavaScript counts some characters twice."""
    rows = labelled.usages.rows_of(senses[0].word)
    rows = rows[labelled.senses[rows] != NOISE]
    rows = rows[spread(len(rows), DRAWN)]
    cards = [
        {
            "id": sense.id,
            "name": sense.name,
            "size": sense.size,
            "share": round(sense.share, 3),
            "examples": [each.parts(REACH) for each in sense.examples],
            "near": [[each.word, each.id, each.name, round(each.similarity, 2)] for each in near],
        }
        for sense, near in zip(senses, neighbours, strict=True)
    ]
    return {
        "frequency": senses[0].frequency,
        "senses": cards,
        "basis": _bytes(labelled.bases[place].astype(np.float32)),
        "coordinates": _bytes(labelled.coordinates[rows].T),
        "labels": labelled.senses[rows].tolist(),
        "sentences": [each.parts(REACH) for each in labelled.usages[rows].occurrences()],
    }


def explore(folder: StrPath, out: StrPath, words: Sequence[str] | None = None) -> Path:
    """Write the page for `words`, or for all."""
    regions = load_senses(folder, "explore")
    check_output(out)
    shown = set(regions if words is None else map(regions.headword, words))
    if not 0 < len(shown) <= MOST_WORDS:
        raise InputError(
            f"a page holds 1 to {MOST_WORDS:,} words, not {len(shown):,}; choose some with --words"
        )
    listed = [word for word in regions if word in shown]
    neighbours, labelled = regions.all_neighbours(listed), load_labelled(folder, regions)
    summary = {
        "model": Path(regions.encoder.model).name,
        "language": regions.language,
        "words": [[word, regions[word][0].frequency, len(regions[word])] for word in listed],
    }
    source = files(__name__)
    head, tail = (source / "page.html").read_text(encoding="utf-8").split("<!-- data -->\n")
    with atomic(out) as draft, draft.open("w", encoding="utf-8") as page:
        page.write(head.replace("/* style */", (source / "style.css").read_text(encoding="utf-8")))
        page.write(_script(summary, "summary"))
        for place, word in enumerate(regions):
            if word in shown:
                page.write(_script(_record(regions[word], next(neighbours), labelled, place), "word"))
        code = "\n".join((source / name).read_text(encoding="utf-8") for name in ("plane.js", "page.js"))
        page.write(tail.replace("/* code */", code))
    return Path(out)
