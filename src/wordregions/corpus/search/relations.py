"""The grammatical relations of a usage, in a corpus that has Universal Dependencies."""

import json
from collections.abc import Iterator, Sequence

from wordregions.corpus.documents import Token

KEYWORD = "~"  # stands for the word in a pattern
_OF_NO_INTEREST = {"punct", "det", "case", "cc", "mark", "aux", "cop", "dep", "root", "expl", "discourse", ""}
_EMPTY_TAGS = {"PRON", "NUM", "DET", "PUNCT", "SYM"}


def _relation(token: Token) -> str:
    """Without its subtype, apart from those that change what the word is."""
    return (
        token.relation
        if token.relation in ("compound:prt", "nsubj:pass")
        else token.relation.partition(":")[0]
    )


def _pairs(tokens: Sequence[Token], own: range) -> Iterator[tuple[str, int, int]]:
    """Each relation's name, its other word, and its dependent."""
    for place, token in enumerate(tokens):
        if (
            _relation(token) in _OF_NO_INTEREST
            or not 0 <= token.head < len(tokens)
            or (place in own) == (token.head in own)
        ):
            continue
        if place in own:
            yield "conj" if _relation(token) == "conj" else f"{_relation(token)} of", token.head, place
        else:
            yield _relation(token), place, place


def relations_of(text: str, start: int, end: int, annotation: str | None) -> str | None:
    """As JSON, pairs such as `["nmod", "~ on debt"]`. Each keeps the dependent's preposition, or its like."""
    tokens = [Token(*each) for each in json.loads(annotation or "[]")]
    inside = [place for place, token in enumerate(tokens) if token.start < end and start < token.end]
    if not (inside and any(token.relation for token in tokens)):
        return None
    own, found = range(inside[0], inside[-1] + 1), []
    for name, other, dependent in _pairs(tokens, own):
        if tokens[other].pos not in _EMPTY_TAGS:
            markers = [
                place
                for place, each in enumerate(tokens)
                if each.head == dependent and _relation(each) in ("case", "mark", "cc")
            ]
            words = {
                place: tokens[place].lemma or text[tokens[place].start : tokens[place].end]
                for place in [other, *markers]
                if place not in own
            }
            found.append([name, " ".join(word for _, word in sorted((words | {own[0]: KEYWORD}).items()))])
    return json.dumps(found, ensure_ascii=False)
