"""Running text in which each word carries its tag: The/at town/nn, or The_DT town_NN."""

import re
from collections.abc import Iterator

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.annotated.vertical import SentenceMaker
from wordregions.corpus.formats.source import Source
from wordregions.corpus.lemmas.tag_sets import share_known
from wordregions.errors import InputError

_CHUNK_MARK = re.compile(r"[\[\]^]|=+")  # Penn's brackets and rules, and CLAWS's start of a sentence
_TAG = re.compile(r"[\w$*+|-]{1,16}|\W{1,3}|\$\W")


def _tokens(line: str) -> list[str]:
    return [token for token in line.split() if not _CHUNK_MARK.fullmatch(token)]


def _parted(token: str, mark: str) -> tuple[str, str]:
    form, _, tag = token.rpartition(mark)
    return (form.replace(r"\/", "/"), tag) if form and _TAG.fullmatch(tag) else (token, "")


def tag_mark(lines: list[str]) -> str | None:
    """The sign between word and tag, if nearly all words have one. An unknown tag set must be small."""
    tokens = [token for line in lines for token in _tokens(line)][:2000]
    for mark in "/_":
        tags = [tag for token in tokens if (tag := _parted(token, mark)[1])]
        if len(tags) < max(3, 0.9 * len(tokens)):
            continue
        is_small_set = len(tokens) >= 2 * len(lines) and len(set(tags)) < min(len(tags) / 5, 200)
        if is_small_set or share_known(tags) > 0.7:
            return mark
    return None


def read_word_tag(source: Source) -> Iterator[Document]:
    """A line ends a sentence, unless most lines stop inside one."""
    head = [line for line in source.head.splitlines() if _tokens(line)]
    if not (mark := tag_mark(head)):
        raise InputError(
            f"{source.path} does not start with words and their tags, such as town/NN or town_NN"
        )
    stops = [_parted(_tokens(line)[-1], mark)[0] in (".", "?", "!", "。", "''") for line in head]
    is_wrapped = 0 < sum(stops) < len(stops) / 2
    maker = SentenceMaker(source, source.lines)
    for number, line in source.lines():
        for token in (tokens := _tokens(line)):
            form, tag = _parted(token, mark)
            yield from maker.word(number, form, "", tag)
        if not is_wrapped or (not tokens and "=" in line):
            yield from maker.end_sentence()
    yield from maker.end_sentence()
