"""Turn wikitext into prose, and remove what extractors leave behind."""

import html
import re
import unicodedata

import mwparserfromhell
from mwparserfromhell.nodes import Node, Tag, Template, Wikilink
from mwparserfromhell.wikicode import Wikicode

from wordregions.corpus.tally import Tally

_TAG_NAMES = (
    "br|ref|references|nowiki|noinclude|onlyinclude|includeonly|poem|li|ol|ul|p|div|span|small|big|sub|sup|"
    "center|blockquote|section|templatestyles"
)
_REFERENCE = re.compile(r"<ref\b[^<>]{0,300}?(?:/>|>.{0,5000}?</ref\s*>)", re.I | re.S)
_TAG = re.compile(rf"</?(?:{_TAG_NAMES})(?:\s[^<>]{{0,300}})?/?>", re.I)
_ENTITY = re.compile(r"&#?\w{1,8};")  # html.unescape alone would also read "&copy" in "cut&copy"
_RESIDUE = re.compile(
    r"(?:formula|codice)_\d+|__[A-Z]+__|\[\[(?:[^\[\]|]{1,200}\|)?|\]\]|'{2,}|"
    r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff\ud800-\udfff]"
)
_EMPTY_BRACKETS = re.compile(r" ?(?:\([ ,;:\"]*\)|\[ *\])")
_BRACKET_HOLE = re.compile(r"(?<=\()[ ,;:]+")
_HOLLOW_START = re.compile(r"\([ ,;:\")]")  # of every round bracket that the last two change
_TABLE_ROW = ("!", "|", "{|")

_INNERMOST_TABLE = re.compile(r"^[ :]*\{\|(?:(?!^[ :]*\{\|).)*?^ *\|\}", re.M | re.S)
_HEADING = re.compile(r"^=+.*=+ *$", re.M)
_WRAPPED_LINE = re.compile(r"^(?![*#:;])(.+)\n(?=[a-z])", re.M)
# Images in any language, categories, and links to other wikis.
_NOT_PROSE_LINK = re.compile(
    r"\s*(?:(?:file|image|category) *:|[a-z]{2,3}:\S|.*:.*\.(?:jpe?g|png|svg|gif)\s*$)", re.I
)
_NOT_PROSE_TAGS = {"ref", "table", "gallery", "math", "timeline", "source", "syntaxhighlight", "imagemap"}
_RANGE_WORDS = {"to", "and", "or", "by", "x", "-", "–"}


def clean(line: str) -> str:
    """One paragraph in NFC with single spaces and no markup residue. A table row becomes empty.

    Most lines are clean already, so each step runs only after a quick look for what it removes.
    """
    if "&" in line:
        line = _ENTITY.sub(lambda match: html.unescape(match[0]), line)
    if "<" in line:
        line = _TAG.sub(" ", _REFERENCE.sub("", line))
    if "_" in line or "[" in line or "]" in line or ("'" in line and "''" in line) or not line.isprintable():
        line = " ".join(_RESIDUE.sub("", line).split())
    line = " ".join(line.split()) if "  " in line else line.strip()
    if line.startswith(_TABLE_ROW):
        return ""
    if "[" in line or ("(" in line and _HOLLOW_START.search(line)):
        line = _BRACKET_HOLE.sub("", _EMPTY_BRACKETS.sub("", line)).strip()
    return unicodedata.normalize("NFC", line)


def _inline_text(template: Template) -> str:
    """What a template adds to its sentence. Dropping {{convert|5|km}} would leave a hole."""
    name = template.name.strip().lower()
    values = [_prose(param.value).strip() for param in template.params if not param.showkey]
    if name in ("convert", "cvt") and len(values) >= 2:
        return " ".join(values[: 4 if values[1] in _RANGE_WORDS else 2])
    if name == "as of" and values:
        return f"{'as' if template.has('lc') else 'As'} of {values[0]}"
    if name.startswith("formatnum:"):
        return name.removeprefix("formatnum:")
    if values and (name in ("lang", "nowrap", "transl") or name.startswith("lang-")):
        return values[-1]
    return ""


def _node_text(node: Node) -> str:
    if isinstance(node, Template):
        return _inline_text(node)
    if isinstance(node, Wikilink):
        return "" if _NOT_PROSE_LINK.match(str(node.title)) else _prose(node.text or node.title)
    if isinstance(node, Tag):
        return "" if str(node.tag).lower() in _NOT_PROSE_TAGS else _prose(node.contents) or " "
    return Wikicode([node]).strip_code(collapse=False)


def _prose(code: Wikicode) -> str:
    return "".join(map(_node_text, code.nodes))


def strip_wikitext(source: str, tally: Tally | None = None) -> str:
    """The running text of a page: no tables, headings, references, images or categories."""
    source, tables = _REFERENCE.sub("", source), 1
    while tables:
        source, tables = _INNERMOST_TABLE.subn("", source)
        if tally and tables:
            tally.skip("wiki tables", count=tables)
    source = _WRAPPED_LINE.sub(r"\1 ", _HEADING.sub("", source))
    return _prose(mwparserfromhell.parse(source, skip_style_tags=True))
