"""Plain text, by the line, by the paragraph, or by whichever the lines at hand call for."""

from collections.abc import Iterator
from itertools import groupby

from wordregions.corpus.documents import Document, line_document
from wordregions.corpus.formats.source import Source
from wordregions.corpus.text.wrapping import ends_sentence, paragraphs

_STRETCH = 2000  # lines that are held at a time
_STRETCH_CHARACTERS = 1_000_000


def _stretches(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Runs of lines, each with the number of its first. A run ends at a blank line if one comes in time,
    and failing that at the end of a sentence."""
    first, lines, characters = 1, [], 0
    for number, line in source.lines():
        lines.append(line)
        characters += len(line)
        size = max(len(lines) / _STRETCH, characters / _STRETCH_CHARACTERS)
        if (size >= 1 and not line.strip()) or (size >= 2 and ends_sentence(line)) or size >= 4:
            yield first, lines
            first, lines, characters = number + 1, [], 0
    yield first, lines


def _joined(number: int, lines: list[str]) -> Document:
    return line_document(number, "\n".join(lines))._replace(is_paragraph=len(lines) > 1)


def read_lines(source: Source) -> Iterator[Document]:
    return (line_document(number, line) for number, line in source.lines() if line.strip())


def read_paragraphs(source: Source) -> Iterator[Document]:
    for first, stretch in _stretches(source):
        for is_text, group in groupby(enumerate(stretch, first), key=lambda line: bool(line[1].strip())):
            if is_text:
                numbers, lines = zip(*group, strict=True)
                yield _joined(numbers[0], list(lines))


def read_plain(source: Source) -> Iterator[Document]:
    for first, stretch in _stretches(source):
        for start, end in paragraphs(stretch):
            yield _joined(first + start, stretch[start:end])
