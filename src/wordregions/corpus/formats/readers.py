"""Stream documents from corpus files, compressed or not."""

from collections.abc import Callable, Iterator
from pathlib import Path

from wordregions.corpus import limits
from wordregions.corpus.documents import Document
from wordregions.corpus.formats import detection, office, records, wikipedia
from wordregions.corpus.formats.annotated import coca, conllu, vertical, word_tag
from wordregions.corpus.formats.markup import alto, concordance, html, tei, xml
from wordregions.corpus.formats.prose import aozora, plain
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.speech import chat, subtitles, tiers
from wordregions.corpus.formats.tables import kwic, texts
from wordregions.corpus.tally import Tally
from wordregions.errors import InputError
from wordregions.files import StrPath

READERS: dict[str, Callable[[Source], Iterator[Document]]] = {
    "plain": plain.read_plain,
    "text": plain.read_lines,
    "paragraphs": plain.read_paragraphs,
    "aozora": aozora.read_aozora,
    "csv": texts.read_table,
    "xlsx": texts.read_table,
    "sketch_text": kwic.read_sketch_text,
    "sketch_xml": concordance.read_concordance,
    "jsonl": records.read_jsonl,
    "json": records.read_json,
    "parquet": records.read_parquet,
    "conllu": conllu.read_conllu,
    "vertical": vertical.read_vertical,
    "word_tag": word_tag.read_word_tag,
    "coca": coca.read_coca,
    "chat": chat.read_chat,
    "elan": tiers.read_elan,
    "textgrid": tiers.read_textgrid,
    "subtitles": subtitles.read_subtitles,
    "alto": alto.read_alto,
    "tei": tei.read_tei,
    "xml": xml.read_xml,
    "html": html.read_html,
    "docx": office.read_docx,
    "pdf": office.read_pdf,
    "mediawiki": wikipedia.read_mediawiki,
    "wikiextractor": wikipedia.read_wikiextractor,
}


def check_format(format: str) -> str:
    if format not in ("auto", *READERS):
        raise InputError(f"corpus.format: {format!r} is not one of auto, {', '.join(READERS)}")
    return format


def _documents(source: Source, format: str) -> Iterator[Document]:
    if detection.holds_no_text(source):
        return source.skip("files without text")
    if format == "auto":
        format = detection.format_of(source)
    elif format not in detection.BINARY_FORMATS:
        detection.check_is_text(source)
    has_text = False
    for document in READERS[format](source):
        if len(document.text) > limits.LONGEST_TEXT:
            raise limits.too_long(source.place(document.number), "a document")
        if len(document.metadata) > limits.MOST_COLUMNS:
            raise limits.too_wide(source.place(document.number))
        if document.text.strip():
            has_text = True
            yield document
        else:
            source.skip("documents without text", document.number)
    if not has_text:
        source.skip("files without text")


def read_documents(
    path: StrPath,
    format: str = "auto",
    text_field: str = "text",
    encoding: str = "utf-8",
    advance: Callable[[int], object] = lambda size: None,
    tally: Tally | None = None,
) -> Iterator[Document]:
    """The non-empty documents of one file. `advance` is told how many more of its bytes have been read,
    and `tally` what was skipped."""
    check_format(format)
    source, done = Source(Path(path), text_field, encoding, tally or Tally()), 0
    for document in _documents(source, format):
        yield document
        if not source.raw.closed and (position := source.raw.tell()) > done:
            advance(position - done)
            done = position
    advance(max(source.path.stat().st_size - done, 0))
