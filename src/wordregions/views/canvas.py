"""A figure that keeps users' text as text, and saves itself as a journal would have it."""

import logging
import warnings
from collections.abc import Collection
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

from wordregions.errors import InputError, printable, some_of
from wordregions.files import StrPath
from wordregions.outputs import check_output, writing

SUFFIXES = (".png", ".svg", ".pdf")
FONT = "DejaVu Sans"  # comes with matplotlib
# Fonts are embedded as TrueType, text can be edited, and the same figure gives the same file.
_SAVING: dict[Any, Any] = {"pdf.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": "wordregions"}
_UNDATED: dict[str, dict] = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}

log = logging.getLogger(__name__)


def one_line(value: object, longest: int = 60) -> str:
    text = printable(" ".join(str(value).split()))
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _fonts_for(characters: set[str]) -> list[str]:
    """Installed families that have the `characters` between them."""
    families: list[str] = []
    installed = font_manager.fontManager.ttflist
    for entry in sorted(
        installed, key=lambda entry: (entry.name != FONT, "Sans" not in entry.name, entry.name)
    ):
        if not characters:
            break
        if entry.style == "normal" and entry.weight == 400 and not entry.name.startswith("Last Resort"):
            with suppress(OSError, RuntimeError):  # the font was removed, or cannot be scaled
                font = font_manager.get_font(entry.fname)
                if covered := {each for each in characters if font.get_char_index(ord(each))}:
                    families, characters = [*families, entry.name], characters - covered
    if characters:
        log.warning("No installed font has %s; save the plot as .svg.", some_of(sorted(characters), 5))
    return [*families, "sans-serif"]  # the last is for a viewer of SVG that lacks the others


class Canvas(Figure):
    """It does not need pyplot, so it opens no window and is freed like any other object."""

    def finish(self) -> "Canvas":
        """Call this when all the text is in place. `$` and `_` then mean themselves."""
        texts = self.findobj(Text)
        families = _fonts_for({each for text in texts for each in text.get_text() if not each.isspace()})
        for text in texts:
            text.set(parse_math=False, usetex=False, fontfamily=families)
        return self

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with mpl.rc_context(_SAVING), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # `finish` has said so, once
            options.setdefault("dpi", 300)
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        self.savefig(stream := BytesIO(), format="png", dpi=110)
        return stream.getvalue()


def check_plot_path(path: StrPath, sources: Collection[str] = ()) -> None:
    check_output(path, sources)
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a plot's name must end in one of {', '.join(SUFFIXES)}")


def save_plot(figure: Figure, path: StrPath, sources: Collection[str] = ()) -> None:
    """It is drawn in memory, as matplotlib's PDF writer cannot recover from a full disk."""
    check_plot_path(path, sources)
    suffix = Path(path).suffix.lower()
    figure.savefig(drawn := BytesIO(), format=suffix[1:], metadata=_UNDATED.get(suffix))
    with writing(path, sources) as draft:
        draft.write_bytes(drawn.getvalue())
