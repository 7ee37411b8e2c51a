"""Word documents and PDF files, which need the extra `documents`."""

import re
import zipfile
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.source import Source
from wordregions.errors import InputError

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_PAGE_NUMBER = re.compile(r"\n *\d{1,4}\s*\Z")


def _library(source: Source, module: str, package: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"{source.path} needs a reader: install wordregions with its extra `documents`, "
            f"or run pip install {package}"
        ) from error


def _described(properties: Any) -> dict[str, str]:
    fields = {name: getattr(properties, name, None) for name in ("title", "author")}
    return {name: str(value) for name, value in fields.items() if value}


def _paragraph_text(paragraph: Any) -> str:
    """python-docx's own `text` leaves out tracked insertions and fields. A text box is read apart."""
    return "".join(
        run.text
        for run in paragraph.iter(f"{_WORD}r")
        if next(run.iterancestors(f"{_WORD}p", f"{_WORD}moveFrom")) is paragraph
    )


def read_docx(source: Source) -> Iterator[Document]:
    docx = _library(source, "docx", "python-docx")
    try:
        with source.open_archive() as stream:
            document = docx.Document(stream)
    except InputError:
        raise
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{source.path} is no Word document, or is damaged or locked ({error})") from error
    metadata, body = _described(document.core_properties), document.element.body
    for note in body.iter(
        f"{_WORD}footnoteReference", f"{_WORD}endnoteReference", f"{_WORD}commentReference"
    ):
        source.skip("comments" if note.tag.endswith("commentReference") else "notes")
    shown = (each for each in body.iter(f"{_WORD}p") if next(each.iterancestors(_FALLBACK), None) is None)
    for number, text in enumerate(map(_paragraph_text, shown), 1):
        if text.strip():
            yield Document(number, text, metadata)


def read_pdf(source: Source) -> Iterator[Document]:
    pypdf, has_text = _library(source, "pypdf", "pypdf"), False
    try:
        with source.open_bytes() as stream:
            pdf = pypdf.PdfReader(stream)
            metadata = _described(pdf.metadata)
            for number, page in enumerate(pdf.pages, 1):
                if (text := page.extract_text()).strip():
                    has_text = True
                    yield Document(number, _PAGE_NUMBER.sub("", text), metadata)
                else:
                    source.skip("PDF pages without text", number)
    except pypdf.errors.FileNotDecryptedError as error:
        raise InputError(f"{source.path} is a PDF with a password; save it without one") from error
    except (pypdf.errors.PyPdfError, pypdf.errors.DependencyError, KeyError, ValueError, TypeError) as error:
        raise InputError(f"{source.path} cannot be read as a PDF, and may be damaged ({error})") from error
    if not has_text:
        raise InputError(f"{source.path} is a PDF without text, probably a scan; run it through OCR first")
