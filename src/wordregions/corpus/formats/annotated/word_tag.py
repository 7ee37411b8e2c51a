"""Running text in which each word carries its tag: The/at town/nn, The_DT town_NN, or towns_NNS_town."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.annotated.vertical import SENTENCES, SentenceMaker
from wordregions.corpus.formats.fields import annotation
from wordregions.corpus.formats.source import Source
from wordregions.corpus.lemmas.tag_sets import share_known
from wordregions.errors import InputError

_CHUNK_MARK = re.compile(r"[\[\]^]|=+")  # Penn's brackets and rules, and CLAWS's start of a sentence
_TAG = re.compile(r"[\w$*+|-]{1,16}|\W{1,3}|\$\W")
_STRUCTURE = re.compile(r"<(/?)([^\W\d][\w:.-]*)(\s[^<>]*?)?(/?)>(?![/_])")
_PIECE = re.compile(rf"{_STRUCTURE.pattern}|\S+?(?=</\w+>|\s|$)")
_LINE_ID = re.compile(r"^[A-Z]\d\d +\d+ ")  # LOB's text and line, as in A01 2


class Layout(NamedTuple):
    mark: str  # between a word and its tag
    annotations: tuple[str, ...] = ("tag",)  # what follows the word

    def parted(self, token: str) -> tuple[str, str, str]:
        """The word, its lemma and its tag."""
        form, *rest = token.rsplit(self.mark, len(self.annotations))
        found = dict(zip(self.annotations, rest, strict=False))
        if not (form and len(rest) == len(self.annotations) and _TAG.fullmatch(found["tag"])):
            return token, "", ""
        return form.replace(r"\/", "/"), annotation(found.get("lemma", "")), found["tag"]


def _pieces(line: str) -> list[re.Match]:
    """The line's words and structures."""
    return [each for each in _PIECE.finditer(_LINE_ID.sub("", line)) if not _CHUNK_MARK.fullmatch(each[0])]


def _tokens(line: str) -> list[str]:
    return [piece[0] for piece in _pieces(line) if not piece[2]]


def tag_layout(lines: list[str]) -> Layout | None:
    """How words carry their tags, if nearly all do. An unknown tag set must be small, and have no lemmas."""
    tokens = list(islice((token for line in lines for token in _tokens(line)), 2000))
    for annotations, mark in product([("tag", "lemma"), ("lemma", "tag"), ("tag",)], "/_"):
        layout = Layout(mark, annotations)
        tags = [tag for token in tokens if (tag := layout.parted(token)[2])]
        if len(tags) < max(3, 0.9 * len(tokens)):
            continue
        is_small_set = len(tokens) >= 2 * len(lines) and len(set(tags)) < min(len(tags) / 5, 200)
        if (is_small_set and "lemma" not in annotations) or share_known(tags) > 0.7:
            return layout
    return None


def read_word_tag(source: Source) -> Iterator[Document]:
    """Outside <s>, a line ends a sentence, unless most lines stop inside one."""
    head = [line for line in source.head.splitlines() if _tokens(line)]
    if not (layout := tag_layout(head)):
        raise InputError(
            f"{source.path} does not start with words and their tags, such as town/NN or town_NN"
        )
    stops = [layout.parted(_tokens(line)[-1])[0] in (".", "?", "!", "。", "''") for line in head]
    is_wrapped = 0 < sum(stops) < len(stops) / 2
    maker = SentenceMaker(source, source.lines)
    for number, line in source.lines():
        for piece in (pieces := _pieces(line)):
            if piece[2]:
                yield from maker.tag(number, *piece.groups(""))
            else:
                yield from maker.word(number, *layout.parted(piece[0]))
        if (not is_wrapped or (not pieces and "=" in line)) and not maker.is_inside(SENTENCES):
            yield from maker.end_sentence()
    yield from maker.end_sentence()
