"""Plain text, by the line, by the paragraph, or by whichever the lines at hand call for."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter

from wordregions.corpus.documents import Document, line_document
from wordregions.corpus.formats.prose.gutenberg import marked_as_book
from wordregions.corpus.formats.prose.speakers import speaker_labels
from wordregions.corpus.formats.source import Source
from wordregions.corpus.text.wrapping import ends_sentence, paragraphs

_STRETCH = 2000  # lines that are held at a time
_STRETCH_CHARACTERS = 1_000_000


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    """A line that is not the text is blank."""
    for (number, line), is_text in marked_as_book(source.lines(), itemgetter(1), source):
        yield number, line if is_text else ""


def _stretches(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Runs of lines, each with the number of its first. A run ends at a blank line if one comes in time,
    and failing that at the end of a sentence."""
    first, lines, characters = 1, [], 0
    for number, line in _lines(source):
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
    return (line_document(number, line) for number, line in _lines(source) if line.strip())


def read_paragraphs(source: Source) -> Iterator[Document]:
    for first, stretch in _stretches(source):
        for is_text, group in groupby(enumerate(stretch, first), key=lambda line: bool(line[1].strip())):
            if is_text:
                numbers, lines = zip(*group, strict=True)
                yield _joined(numbers[0], list(lines))


def read_plain(source: Source) -> Iterator[Document]:
    """In a play or a transcript, a speech's label becomes its `speaker`."""
    speaker, cast = dict[str, str](), set[str]()
    for first, stretch in _stretches(source):
        labels = speaker_labels(stretch, cast)
        speaker = speaker if labels else {}  # a speech may go on from the last stretch
        for begin, stop in pairwise(sorted({0, *labels, len(stretch)})):
            lines = stretch[begin:stop]
            if begin in labels:
                name, length = labels[begin]
                speaker, lines[0] = {"speaker": name} if name else {}, " " * length + lines[0][length:]
                if name:
                    cast.add(name)
                    source.skip("speakers' labels", first + begin)
            for start, end in paragraphs(lines):
                yield _joined(first + begin + start, lines[start:end])._replace(metadata=speaker)
