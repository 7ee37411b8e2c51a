"""Cut text into tokens: at spaces and punctuation, or, for a language without spaces, with a segmenter."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import cycle, pairwise

import regex

from wordregions.corpus.documents import Token
from wordregions.corpus.text import unspaced
from wordregions.corpus.text.languages import language_code, primary
from wordregions.corpus.text.tokens import TOKEN, token_pattern

Spans = list[tuple[int, int]]

CAPITALISED_NOUNS = ("de", "lb")  # in other languages, a word that is mostly capitalised is a name
_STRETCH = regex.compile(r"[^\s\0\ud800-\udfff]{1,4000}")  # MeCab stops at a zero, and fails on long input
_WIDE_OR_NARROW = regex.compile(r"[\uff00-\uffef]")


def _normal(stretch: str) -> tuple[str, Mapping[int, int] | range]:
    """The stretch as dictionaries spell it, and the place in `stretch` of each boundary between letters.

    Half-width and full-width forms become the usual ones, and a letter is joined with its marks.
    """
    if not _WIDE_OR_NARROW.search(stretch) and not regex.search(r"\p{Inherited}", stretch):
        return stretch, range(len(stretch) + 1)
    normal, places = "", {0: 0}
    for letter in regex.finditer(r"\X", stretch):
        normal += unicodedata.normalize("NFKC" if _WIDE_OR_NARROW.search(letter[0]) else "NFC", letter[0])
        places[len(normal)] = letter.end()
    return normal, places


def _segment(cut: Callable[[str], list[str]], text: str) -> Spans:
    spans: Spans = []
    for stretch in _STRETCH.finditer(text):
        normal, places = _normal(stretch[0])
        end, boundaries = 0, {0, len(stretch[0])}
        for piece in cut(normal):
            end = normal.index(piece, end) + len(piece)
            if end in places:
                boundaries.add(places[end])
        spans.extend(pairwise(stretch.start() + place for place in sorted(boundaries)))
    return spans


def _only_in(script: str, cut: Callable[[str], list[str]]) -> Callable[[str], list[str]]:
    """Cuts the runs of one script with `cut`, and the rest as in a language with spaces."""
    runs = regex.compile(rf"(\p{{{script}}}+)")

    def cut_mixed(stretch: str) -> list[str]:
        parts = zip(cycle([TOKEN.findall, cut]), runs.split(stretch), strict=False)
        return [piece for cutter, part in parts for piece in cutter(part)]

    return cut_mixed


_CHINESE = partial(_segment, _only_in("Han", unspaced.chinese))
SEGMENTERS: dict[str, Callable[[str], Spans]] = {
    "ja": partial(_segment, unspaced.japanese),
    "th": partial(_segment, _only_in("Thai", unspaced.thai)),
    "zh": _CHINESE,
    "yue": _CHINESE,
}


@cache
def segmenter(language: str) -> Callable[[str], Spans] | None:
    """None for a language whose words are separated by spaces."""
    return SEGMENTERS.get(primary(language))


def check_language(language: str) -> str:
    """The language's shortest code. A missing segmenter shows here, before any work."""
    tokens("字ก", code := language_code(str(language)))
    return code


def token_spans(text: str, language: str = "en") -> Spans:
    segment = segmenter(language)
    return segment(text) if segment else [token.span() for token in token_pattern(text).finditer(text)]


def tokens(text: str, language: str = "en") -> list[str]:
    segment = segmenter(language)
    return [text[start:end] for start, end in segment(text)] if segment else token_pattern(text).findall(text)


def with_the_rest(text: str, annotation: Sequence[Token], language: str) -> list[Token]:
    """The annotated tokens, and bare ones for the text between them."""
    tokens, place = [], 0
    for token in [*annotation, Token(len(text), len(text), "", "")]:
        if (between := text[place : token.start]).strip():
            tokens += [
                Token(place + start, place + end, "", "") for start, end in token_spans(between, language)
            ]
        tokens.append(token)
        place = token.end
    return tokens[:-1]
