"""Tell a file's format from its name and its first bytes."""

import re

from wordregions.corpus.formats.annotated.coca import is_coca
from wordregions.corpus.formats.annotated.columns import leading_numbers
from wordregions.corpus.formats.annotated.conllu import COLUMNS, ID
from wordregions.corpus.formats.annotated.vertical import TAG_LINE
from wordregions.corpus.formats.annotated.word_tag import tag_layout
from wordregions.corpus.formats.markup import concordance
from wordregions.corpus.formats.markup.tei import ROOTS
from wordregions.corpus.formats.prose import aozora
from wordregions.corpus.formats.source import CHUNK, Source
from wordregions.corpus.formats.tables import kwic, sheets
from wordregions.corpus.formats.tables.texts import is_table
from wordregions.corpus.formats.wikipedia import ARTICLE_TAG
from wordregions.corpus.text.wrapping import UNSPACED
from wordregions.errors import InputError

_NO_TEXT_NAME = re.compile(
    r"(eh)?thumbs\.db|desktop\.ini|\.ds_store|icon\r|~\$.*|\._.*|\.~lock\..*|"
    r".*\.(png|jpe?g|gif|bmp|tiff?|webp|heic|ico|svg|psd|mp[34]|m4[av]|wav|flac|og[gv]|opus|aac|aiff?|wm[av]|"
    r"avi|mov|mkv|webm|mpe?g|[to]tf|woff2?|css|lnk|pfsx)"
)
_NO_TEXT_START = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"OggS\0", b"fLaC\0")
_NOT_READ_SUFFIX = re.compile(r"\.(tar|tgz|zip|7z|rar|xls|od[tsp]|doc|pptx?|pages|rtf|epub|mobi|azw3?|djvu)")
_NOT_READ_START = {
    b"PK\x03\x04": "a ZIP archive, an e-book or an office file",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "an RTF document",
    b"SQLite format 3\0": "an SQLite database",
}
_COMPRESSED_START = {b"\x1f\x8b": ".gz", b"BZh91AY": ".bz2", b"\xfd7zXZ": ".xz", b"\x28\xb5\x2f\xfd": ".zst"}
_REMEDY = "unpack it, or save it as plain text or CSV"
_BY_SUFFIX = {
    "pdf": (".pdf",),
    "docx": (".docx",),
    "parquet": (".parquet",),
    "xlsx": sheets.SUFFIXES,
    "chat": (".cha",),
    "elan": (".eaf",),
    "textgrid": (".textgrid",),
    "subtitles": (".srt", ".vtt"),
    "conllu": (".conllu", ".conllup"),
    "vertical": (".vrt", ".vert"),
    "html": (".html", ".htm", ".xhtml"),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv", ".tsv"),
    "xml": (".xml", ".tei"),
}
BINARY_FORMATS = ("pdf", "docx", "parquet", "xlsx")
_BY_ROOT = {"mediawiki": "mediawiki", "alto": "alto", "ANNOTATION_DOCUMENT": "elan"} | dict.fromkeys(
    ROOTS, "tei"
)
_BY_START = {
    "chat": re.compile(r"@(UTF8|Begin)[ \t]*[\r\n]"),
    "textgrid": re.compile(r'File type = "ooTextFile'),
    "subtitles": re.compile(r"WEBVTT|\d+\s+\d+:\d\d:\d\d[,.]\d+ --> "),
}
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_FIRST_TAG = re.compile(r"<(?:[\w.-]+:)?([^\W\d][\w.-]*)[\s>/]")
_JSON_ARRAY = re.compile(r'\[\s*(\{\s*"|"([^"\\\n]|\\.)*"\s*(,\s*"|\]\s*$))')


def holds_no_text(source: Source) -> bool:
    """Images, sound and video, and what Windows, macOS and Office leave in folders."""
    name = source.path.name.lower()
    return bool(_NO_TEXT_NAME.fullmatch(name)) or source.start.startswith(_NO_TEXT_START)


def check_is_text(source: Source) -> None:
    """Say what a file is, before decoding it fails and the encoding gets the blame."""
    path, start = source.path, source.start
    for signature, kind in {**_NOT_READ_START, b"%PDF-": "a PDF", b"PAR1\x15": "a Parquet file"}.items():
        if start.startswith(signature):
            raise InputError(f"{path} is {kind}, and not a text file; {_REMEDY}")
    for signature, suffix in _COMPRESSED_START.items():
        if start.startswith(signature):
            raise InputError(f"{path} is compressed; add {suffix} to its name")
    head = source.head
    if len(_CONTROL.findall(head)) > len(head) / 20 and ("\0" in head or "\ufffd" in head):
        raise InputError(
            f"{path} is a binary file, and not {source.codec.upper()} text; take it out of the corpus or, if "
            f"it is UTF-16 without a byte-order mark, set {source.encoding_key} to utf-16-le"
        )


def _is_conllu(lines: list[str]) -> bool:
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    are_words = all(len(row) == len(COLUMNS) and ID.fullmatch(row[0]) and " " not in row[3] for row in rows)
    has_tree = all(row[6:7] == ["_"] or "".join(row[6:7]).isdigit() for row in rows)
    return lines[0].startswith("# global.columns") or (bool(rows) and are_words and has_tree)


def _is_word(cell: str) -> bool:
    return (
        len(cell) < 40 and not re.search(r" |<(?!unknown>)\w.*>", cell) and len(UNSPACED.findall(cell)) <= 5
    )


def _is_vertical(lines: list[str]) -> bool:
    """Single words between tags, or a tagger's three columns."""
    rows = [line.strip().split("\t") for line in lines if not TAG_LINE.fullmatch(line)]
    numbers = leading_numbers(rows)
    rows = [row[numbers:] for row in rows]
    words = sum(_is_word(row[0]) and not row[0].isdigit() for row in rows)
    if len(rows) < 3 or words < 0.7 * len(rows):
        return False
    is_annotated = sum(len(row) > 1 and all(map(_is_word, row[:3])) for row in rows) > 0.8 * len(rows)
    if not TAG_LINE.fullmatch(lines[0]):
        return is_annotated and all(len(row) == 3 for row in rows[:3])
    has_sentences = any(re.match(r"<(s|sentence|g/)[ >]", line) for line in lines)
    return is_annotated or has_sentences or (words > 20 and not ARTICLE_TAG.match(lines[0]))


def _markup_format(head: str, lines: list[str], is_xml: bool) -> str | None:
    first_tag = _FIRST_TAG.search(_COMMENT.sub("", head))
    root = first_tag[1] if first_tag else ""
    if root in _BY_ROOT or "<teiHeader" in head:
        return _BY_ROOT.get(root, "tei")
    if root in concordance.ROOTS and "<kwic" in head and "<line" in head:
        return "sketch_xml"
    if root.lower() == "html" or head.lower().startswith("<!doctype html"):
        return "html"
    if _is_vertical(lines):
        return "vertical"
    if ARTICLE_TAG.match(head) or (head.startswith("<doc ") and lines[0].count("<") == 1):
        return "wikiextractor"
    return "xml" if is_xml or head.startswith("<?xml") else None


def _json_format(lines: list[str], text_field: str) -> str:
    """JSON Lines has a whole record on each line. A lone line may also be an object around an array."""
    first = lines[0].strip()
    if len(lines) > 1:
        is_record = first.endswith("}")
    else:
        is_record = f'"{text_field.casefold()}"' in re.split(r"\[\s*\{", first.casefold())[0]
    return "jsonl" if first.startswith("{") and is_record else "json"


def _named_format(source: Source) -> str | None:
    """An earlier suffix counts for data, as in part.jsonl.1, but report.pdf.txt is text."""
    for place, suffix in enumerate(reversed(source.suffixes)):
        if place == 0 and _NOT_READ_SUFFIX.fullmatch(suffix):
            raise InputError(f"{source.path}: {suffix} files are not read; {_REMEDY}")
        for name, suffixes in _BY_SUFFIX.items():
            if suffix in suffixes and (
                place == 0 or name in ("parquet", "conllu", "vertical", "jsonl", "json", "csv")
            ):
                return name
    return None


def _text_format(source: Source, head: str, lines: list[str]) -> str:
    """Of a file that is neither JSON nor markup, and whose name does not tell."""
    if found := next((name for name, start in _BY_START.items() if start.match(head)), None):
        return found
    if _is_conllu(lines):
        return "conllu"
    if is_coca(lines):
        return "coca"
    if kwic.is_sketch_text(lines):
        return "sketch_text"
    if is_table(source, lines):
        return "csv"
    if _is_vertical(lines):
        return "vertical"
    if tag_layout(lines):
        return "word_tag"
    return "aozora" if aozora.is_aozora(head) else "plain"


def format_of(source: Source) -> str:
    named = _named_format(source)
    if source.start.startswith(b"%PDF-"):
        return "pdf"
    if named in BINARY_FORMATS:
        return named
    check_is_text(source)
    if named not in (None, "xml", "json"):
        return str(named)
    head = source.head.lstrip()
    lines = [line for line in re.split(r"\r\n?|\n", head) if line.strip()]
    lines = (lines[:-1] or lines) if len(source.start) == CHUNK else lines  # the last may be cut
    if not lines:
        return "plain"
    if named == "json" or head.startswith('{"') or _JSON_ARRAY.match(head):
        return _json_format(lines, source.text_field)
    if (named or head.startswith("<")) and (found := _markup_format(head, lines, named == "xml")):
        return found
    return _text_format(source, head, lines)
