"""Split a document into sentences, and tie each to its place in the document.

A sentence's anchors are pairs, laid end to end, of a place in it and the same place in the document.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

import sentencex

from wordregions.corpus.documents import Document
from wordregions.corpus.tally import Tally
from wordregions.corpus.text.joining import BREAKS, one_line
from wordregions.corpus.text.segmenters import primary, segmenter
from wordregions.corpus.text.wrapping import paragraphs

LONGEST_SENTENCE = 10_000  # characters; a longer one is text without punctuation, and is left whole here
WIKIPEDIA_MIN_WORDS = 4  # its shorter sentences are mostly headings
_STRETCH, _MARGIN = 20_000, 200  # characters that sentencex is given at a time, and needs after a cut
_LONGEST_RUN_ON = 600  # characters after which a full stop ends a sentence, whatever follows
_LINE = re.compile(rf"[^{BREAKS}]*(?:\r\n|[{BREAKS}])|[^{BREAKS}]+")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_LIST_MARKER = re.compile(r"\s*(?:\(?\w{1,4}[.)] +)+(?=\S)")
_FIRST_LETTER = re.compile(r"[^\W\d_]")
_ABBREVIATION = re.compile(r"\b(?:approx|appr|ca|cf|esp|etc|excl|incl|resp|viz|vs)\. $", re.I)


def offset_in_document(anchors: Sequence[int], start: int) -> int:
    """Where the character `start` of a sentence stands in its document."""
    last = 2 * (bisect_right(anchors[::2], start) - 1)
    return anchors[last + 1] + start - anchors[last]


def _segments(text: str, language: str) -> Iterator[str]:
    """sentencex takes an item of a list for one sentence, however many pages it has."""
    for sentence in sentencex.segment(language, text):
        if len(sentence) > _LONGEST_RUN_ON and (marker := _LIST_MARKER.match(sentence)):
            first, *others = _segments(sentence[marker.end() :], language)
            yield from (marker[0] + first, *others)
        else:
            yield sentence


def _possible_ends(line: str, language: str) -> Iterator[int]:
    """Where sentencex would cut. It is given a long line in stretches, which keeps the time linear."""
    start = 0
    while True:
        stretch, is_last = line[start : start + _STRETCH], start + _STRETCH >= len(line)
        ends, end = [], 0
        for sentence in _segments(stretch, language):
            end = max(stretch.find(sentence, end), end) + len(sentence)
            if end < len(stretch) - (0 if is_last else _MARGIN):
                ends.append(end)
        yield from (start + end for end in ends)
        if is_last:
            return
        start += ends[-1] if ends else _STRETCH - 2 * _MARGIN


def _is_abbreviation(line: str, start: int, end: int) -> bool:
    """Whether the sentence from `start` goes on after the full stop before `end`. In text that starts its
    sentences with capitals, it does if a lower-case word follows."""
    if end - start > _LONGEST_RUN_ON or not line.endswith(". ", start, end) or line[end].isupper():
        return False
    first = _FIRST_LETTER.search(line, start, end)
    is_capitalised = first is not None and first[0].isupper()
    return (is_capitalised and line[end].islower()) or bool(_ABBREVIATION.search(line, max(end - 9, 0), end))


def _sentence_spans(line: str, language: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in _possible_ends(line, language):
        is_only_marks = end - start < _MARGIN and not any(map(str.isalnum, line[start:end]))
        if not (is_only_marks or _is_abbreviation(line, start, end)):
            yield start, end
            start = end
    yield start, len(line)


def _paragraph_spans(document: Document) -> Iterator[tuple[int, int]]:
    lines = [document.text] if document.is_paragraph else _LINE.findall(document.text)
    starts = [0, *accumulate(map(len, lines))]
    for first, end in paragraphs([line.rstrip() for line in lines]):
        yield starts[first], starts[end]


def _written_sentences(document: Document, language: str) -> Iterator[tuple[str, list[int]]]:
    text = _SURROGATE.sub("\ufffd", document.text)  # Arrow cannot hold half a character
    if document.tokens or document.keyword:
        yield text, [0, document.indent]
        return
    for first, last in _paragraph_spans(document):
        line, places, origins = one_line(text[first:last], language)
        for start, end in _sentence_spans(line, language):
            if sentence := line[start:end].strip():
                start = line.index(sentence, start)
                anchors: list[int] = []
                for index in range(
                    bisect_right(places, start) - 1, bisect_left(places, start + len(sentence))
                ):
                    place, shift = max(places[index], start), origins[index] - places[index]
                    origin = document.indent + first + place + shift
                    if not anchors or origin - (place - start) != anchors[-1] - anchors[-2]:
                        anchors += [place - start, origin]
                yield sentence, anchors


def split_sentences(
    document: Document, language: str = "en", min_words: int | None = 1, tally: Tally | None = None
) -> Iterator[tuple[str, list[int]]]:
    """Each sentence and its anchors. Those under `min_words` words are dropped; None is 4 in Wikipedia.

    Outside Wikipedia a sentence keeps its characters, but for line breaks, line-end hyphens and runs of
    white space.
    """
    tally = tally or Tally()
    if document.is_wikitext or document.is_wikipedia:
        from wordregions.corpus.text.wiki_sentences import wiki_sentences

        sentences = wiki_sentences(document, primary(language), tally)
        min_words = min_words or WIKIPEDIA_MIN_WORDS
    else:
        sentences, min_words = list(_written_sentences(document, primary(language))), min_words or 1
    if min_words > 1 and (segment := segmenter(language)):
        kept = [each for each in sentences if len(segment(each[0])) >= min_words]
    else:
        kept = [each for each in sentences if len(each[0].split(None, min_words - 1)) == min_words]
    if dropped := len(sentences) - len(kept):
        tally.skip(f"sentences of under {min_words} words", count=dropped)
    return iter(kept)
