"""The sentences of a Wikipedia article, cleaned of markup. The paper's results rest on each detail here."""

import re
import unicodedata

import sentencex

from wordregions.corpus.documents import Document
from wordregions.corpus.tally import Tally
from wordregions.corpus.text.tokens import token_pattern
from wordregions.corpus.text.wiki_markup import clean, strip_wikitext

_LONGEST_LINE = 100_000  # characters; a longer one is read in stretches
_LONGEST_PROSE = 10_000  # a longer sentence is a list, and is cut into pieces at spaces
_LONGEST_GAP = 6000  # characters that cleaning may have removed between two words
_STRETCH = re.compile(r".{1,20000}(?:$|[.!?] |[。！？])|.{1,20000} |.{1,20000}")
_PIECE = re.compile(r".{1,200}(?:$| )|.{1,200}")


def _place_of(word: str, source: str, cursor: int) -> int:
    """Where it next stands, composed or not, or -1."""
    if word.isascii():
        return source.find(word, cursor, cursor + _LONGEST_GAP)
    spellings = word, unicodedata.normalize("NFD", word)
    places = [source.find(spelling, cursor, cursor + _LONGEST_GAP) for spelling in spellings]
    return min((each for each in places if each >= 0), default=-1)


def _align(sentence: str, source: str, cursor: int) -> tuple[list[int], int]:
    """The anchors of a sentence that stands in `source` after `cursor`, but for what cleaning has changed,
    and where it ends there."""
    anchors = [0, cursor]
    for token in token_pattern(sentence).finditer(sentence):
        word = token[0]
        if word[0].isalnum() and (place := _place_of(word, source, cursor)) >= 0:
            if place - token.start() != anchors[-1] - anchors[-2]:
                anchors += [token.start(), place]
            cursor = place + len(word)
    return anchors, cursor


def _cut(line: str, language: str) -> list[str]:
    """The sentences of a line, with the spaces between them."""
    if len(line) <= _LONGEST_LINE and len(text := clean(line)) <= _LONGEST_PROSE:
        return sentencex.segment(language, text)
    pieces = []
    for stretch in _STRETCH.findall(line) if len(line) > _LONGEST_LINE else [line]:
        for sentence in sentencex.segment(language, clean(stretch)):
            pieces += _PIECE.findall(sentence) if len(sentence) > _LONGEST_PROSE else [sentence]
    return pieces


def wiki_sentences(document: Document, language: str, tally: Tally) -> list[tuple[str, list[int]]]:
    """Each sentence and its anchors. None spans a line break."""
    text = strip_wikitext(document.text, tally) if document.is_wikitext else document.text
    sentences: list[tuple[str, list[int]]] = []
    line_start = document.indent
    for line, whole in zip(text.splitlines(), text.splitlines(keepends=True), strict=True):
        cursor, before = 0, len(sentences)
        for sentence in filter(None, map(str.strip, _cut(line, language))):
            start = line.find(sentence, cursor, cursor + len(sentence) + 2)
            if start >= 0:
                anchors, cursor = [0, line_start + start], start + len(sentence)
            else:
                anchors, cursor = _align(sentence, line, cursor)
                anchors[1::2] = [line_start + place for place in anchors[1::2]]
            sentences.append((sentence, anchors))
        if len(sentences) == before and line.strip():
            tally.skip("table rows and other lines of wiki markup")
        line_start += len(whole)
    return sentences
