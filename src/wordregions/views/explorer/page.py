"""Put the page together from page.html, the styles and the scripts. The workbench adds some of its own."""

import json
from collections.abc import Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable

FOLDER = files(__package__)
STYLES = [
    FOLDER / "styles" / f"{name}.css"
    for name in ("base", "layout", "cards", "map", "lines", "tables", "narrow")
]
# Joined in this order. They share one scope, and the script that follows them starts the page.
SCRIPTS = [
    FOLDER / "scripts" / f"{name}.js"
    for name in (
        *("numbers", "elements", "keyboard", "words", "state", "address", "senses"),
        *("colours", "sentences", "word-list", "cards"),
        *("plane", "map", "map-labels", "map-reader", "map-controls"),
        *("line-filters", "line-order", "lines", "csv", "collocates", "timeline", "page"),
    )
]


def joined(sources: Sequence[Traversable]) -> str:
    return "\n".join(source.read_text(encoding="utf-8") for source in sources)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def data_element(value: object, kind: str) -> str:
    """JSON in which no text can end the element."""
    text = as_json(value).replace("<", "\\u003c")
    return f'<script type="application/json" class="{kind}">{text}</script>\n'


def around_data(styles: Sequence[Traversable], scripts: Sequence[Traversable], connects_to: str) -> list[str]:
    """The page before its data, and after them. It may request nothing but what it `connects_to`."""
    page = joined([FOLDER / "page.html"]).replace("/* connect */", connects_to)
    head, tail = page.split("<!-- data -->\n")
    return [head.replace("/* style */", joined(styles)), tail.replace("/* code */", joined(scripts))]
