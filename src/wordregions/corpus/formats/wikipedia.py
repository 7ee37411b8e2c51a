"""MediaWiki dumps, and the files that WikiExtractor makes of them."""

import html
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError

from wordregions.corpus import limits
from wordregions.corpus.documents import Document
from wordregions.corpus.formats.fields import attributes_of, unescape, with_attributes
from wordregions.corpus.formats.source import Metered, Source
from wordregions.errors import InputError

ARTICLE_TAG = re.compile(
    r'<doc id="(?P<id>[^"]*)"(?: revid="\d*")? url="(?P<url>.*?)" title="(?P<title>.*)">'
)
_NOT_PROSE = {6: "File", 14: "Category"}  # by the namespace's number, which is the same in every wiki
# A dump names a namespace only once. Its wiki also takes these older names, which many pages still have.
_ALIASES = {
    "Datei": "Bild",
    "Archivo": "Imagen",
    "Ficheiro": "Imagem|Arquivo",
    "Fitxer": "Imatge",
    "Bestand": "Afbeelding",
    "Plik": "Grafika",
    "Soubor": "Obrázek",
    "Fil": "Bild|Bilde|Billede",
    "Tiedosto": "Kuva",
    "Fájl": "Kép",
    "Dosya": "Resim",
    "Fișier": "Imagine|Fişier",
    "Файл": "Изображение|Зображення|Картинка",
    "Αρχείο": "Εικόνα",
    "ファイル": "画像",
    "파일": "그림",
    "ملف": "صورة",
    "קובץ": "תמונה",
    "File": "Immagine|文件|檔案|档案|图像|圖像",
    "Category": "カテゴリ|分类|分類",
}
_SWITCH = re.compile(r"__[^\W\d_]+(?:_[^\W\d_]+)*__")  # such as __KEIN_INHALTSVERZEICHNIS__
_PARAGRAPH_TAG = re.compile(r"</?[ps](?: [^<>]*)?>")


def _in_english(wikitext: str, links: dict[str, re.Pattern]) -> str:
    """Give links to images and categories the English names, by which the clean-up knows them."""
    for english, local in links.items():
        wikitext = local.sub(f"[[{english}:", wikitext)
    return _SWITCH.sub("", wikitext) if links else wikitext


def _local_links(site: Any) -> dict[str, re.Pattern]:
    """For each English name, how such a link starts in this wiki."""
    if site.dbname == "enwiki":
        return {}
    links = {}
    for each in site.namespaces or ():
        if each.id in _NOT_PROSE:
            names = [each.name, *(each.aliases or ()), *_ALIASES.get(each.name, each.name).split("|")]
            links[_NOT_PROSE[each.id]] = re.compile(
                rf"\[\[\s*(?:{'|'.join(map(re.escape, names))})\s*:", re.I
            )
    return links


def read_mediawiki(source: Source) -> Iterator[Document]:
    import mwxml

    try:
        with source.open() as file:
            stream: Any = Metered(file, source.path, "a page")
            dump = mwxml.Dump.from_file(stream)
            links = _local_links(dump.site_info)
            for page in dump.pages:
                text = ""
                for revision in page:  # the last one counts
                    text = revision.text or ""
                    stream.end_unit()
                if page.namespace != 0:
                    source.tally.skip("wiki pages that are not articles", page.title)
                elif page.redirect:
                    source.tally.skip("redirects", page.title)
                else:
                    text = _in_english(text, links)
                    yield Document(page.id or 0, text, {"title": page.title}, page.title, is_wikitext=True)
    except (ParseError, AssertionError, mwxml.errors.MalformedXML) as error:
        raise InputError(f"{source.path} is not a whole MediaWiki XML dump: {error}") from error


def _document(number: int, tag: str, lines: list[str]) -> Document:
    """Other programs write <doc> too, and their text is no Wikipedia article."""
    if not (article := ARTICLE_TAG.match(tag)):
        text = unescape(_PARAGRAPH_TAG.sub("\n", "\n".join(lines))).strip()
        return Document(number, text, with_attributes({}, "doc", attributes_of(tag)))
    title, lines = html.unescape(article["title"]), list(filter(None, lines))
    repeats_title = bool(lines) and html.unescape(lines[0]) == title
    metadata = article.groupdict() | {"title": title}
    return Document(number, "\n".join(lines[repeats_title:]), metadata, title, is_wikipedia=True)


def read_wikiextractor(source: Source) -> Iterator[Document]:
    first, tag, length = 0, "", 0
    lines: list[str] = []
    for number, written in source.lines():
        line = written.strip()
        if line.startswith("<doc "):
            if tag:
                break
            first, tag, lines, length = number, line, [], 0
        elif tag and line == "</doc>":
            yield _document(first, tag, lines)
            tag = ""
        elif tag:
            lines.append(line)
            if (length := length + len(line) + 1) > limits.LONGEST_TEXT:
                raise limits.too_long(source.place(first), "the <doc>")
        elif line:
            source.skip("lines outside any <doc>", number)
    if tag:
        title = attributes_of(tag).get("title", tag)
        raise source.error(first, f"the article {title!r} has no </doc>; the file is cut short")
