"""Write the explorer: one HTML file that needs no network.

The page is page.html with the styles, the scripts, a summary, and a record for each word (records.py).
"""

import json
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.model.storage.folder import Folder
from wordregions.model.storage.reading import load
from wordregions.outputs import check_output, writing
from wordregions.views.explorer.records import REACH as REACH
from wordregions.views.explorer.records import Recorder

MOST_WORDS = 20_000
# Joined in this order. The scripts share one scope, and page.js starts them.
STYLES = ("base", "layout", "cards", "map", "lines", "tables", "narrow")
SCRIPTS = (
    *("numbers", "elements", "keyboard", "words", "state", "address", "senses", "corrections"),
    *("colours", "sentences", "word-list", "cards", "card-actions"),
    *("plane", "map", "map-labels", "map-reader", "map-controls"),
    *("line-order", "lines", "csv", "collocates", "shares", "timeline", "page"),
)


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _data(value: object, kind: str) -> bytes:
    """JSON in which no text can end the element. The page parses a word's only when it is shown."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" class="{kind}">{text}</script>\n'.encode()


def explore(folder: StrPath, out: StrPath, words: Sequence[str] | None = None) -> Path:
    """Write the explorer of the model in `folder` to the HTML file `out`, for `words` or for all."""
    regions = load(folder)
    check_output(out, sources := Folder(folder).sources())
    shown = set(regions if words is None else map(regions.headword, words))
    if not 0 < len(shown) <= MOST_WORDS:
        raise InputError(
            f"a page holds 1 to {MOST_WORDS:,} words, not {len(shown):,}; choose some with --words"
        )
    recorder = Recorder(regions.lexicon, [word for word in regions if word in shown])
    head, tail = _source("page.html").split("<!-- data -->\n")
    style = "\n".join(_source(f"styles/{name}.css") for name in STYLES)
    code = "\n".join(_source(f"scripts/{name}.js") for name in SCRIPTS)
    fingerprint = sha256()  # under which the browser keeps the corrections that are made in this page
    with writing(out, sources) as draft, draft.open("wb") as page:
        page.write(head.replace("/* style */", style).encode())
        for record in recorder.records():
            page.write(element := _data(record, "word"))
            fingerprint.update(element)
        page.write(_data(recorder.summary() | {"fingerprint": fingerprint.hexdigest()[:16]}, "summary"))
        page.write(tail.replace("/* code */", code).encode())
    return Path(out)
