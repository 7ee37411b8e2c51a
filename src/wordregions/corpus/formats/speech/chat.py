"""CHAT, the format of CHILDES and TalkBank."""

import re
from collections.abc import Iterator
from typing import Any

from wordregions.corpus import limits
from wordregions.corpus.dates import read_date
from wordregions.corpus.documents import Document
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.speech.turns import Turn, as_documents, seconds
from wordregions.errors import InputError

# Lengthening, stress, pitch, overlaps and the like, which are written inside words.
_PROSODY = re.compile(r"[:^ˈˌ↑↓⇗↗→↘⇘∞≈≋⌈⌉⌊⌋∆∇°◉▁▔☺∬§∮‡„]")
_SPACE_BEFORE_MARK = re.compile(r" (?=[.,;?!])")
_GROUP_MARK = re.compile(r"\[[<>]\d*\]|\+<|[<>]|^\*", re.M)  # the first two mark overlaps, and no group


def _as_text(word: str) -> str:
    if word.startswith("+"):  # an utterance that trails off, or is interrupted
        return word[-1] if word[-1] in ".?!" else ""
    return _PROSODY.sub("", word).replace("+", " ").replace("_", " ")


def _described(participant: Any) -> dict[str, Any]:
    age = participant.age and str(participant.age)
    return {"role": participant.role, "age": age, "sex": participant.sex}


def _turns(source: Source, transcript: Any) -> Iterator[Turn]:
    from rustling.chat import ChangeableHeader

    [header] = transcript.headers()
    people = {each.code: _described(each) for each in header.participants}
    date = header.date and str(header.date)
    for utterance in transcript.utterances():
        if not utterance.participant:  # a header amid the speech
            if isinstance(utterance.changeable_header, ChangeableHeader.Date):
                date = str(read_date(written := utterance.changeable_header.value) or written)
            continue
        if len(utterance.tiers) > 1:
            source.tally.skip("tiers of annotation", count=len(utterance.tiers) - 1)
        if retraced := len(re.findall(r"\[/+[-?]?\]", utterance.tiers[utterance.participant])):
            source.tally.skip("words or phrases that a speaker repeats or takes back", count=retraced)
        words = " ".join(_as_text(token.word) for token in utterance.tokens or ()).split()
        start, end = map(seconds, utterance.time_marks or (None, None))
        fields = people.get(utterance.participant, {}) | {"date": date}
        yield Turn(
            _SPACE_BEFORE_MARK.sub("", " ".join(words)).lstrip(".?!"),
            utterance.participant,
            start,
            end,
            fields,
        )


def _check_depth(source: Source, text: str) -> None:
    """Groups that are nested deeply enough overflow the parser's stack, which ends the process."""
    depth = 0
    for mark in _GROUP_MARK.finditer(text):
        depth = 0 if mark[0] == "*" else max(0, depth + (mark[0] == "<") - (mark[0] == ">"))
        if depth > limits.DEEPEST:
            raise limits.too_deep(source.place(text.count("\n", 0, mark.start()) + 1))


def read_chat(source: Source) -> Iterator[Document]:
    from rustling.chat import CHAT

    text = source.text()
    if "@Begin" in text and "@End" not in text:
        raise InputError(f"{source.path} has no @End; the file is cut short")
    _check_depth(source, text)
    try:
        transcript = CHAT.from_strs([text], parallel=False, strict=False, mor_tier=None, gra_tier=None)
    except ValueError as error:
        raise InputError(f"{source.path} is no CHAT transcript: {error}") from error
    return as_documents(_turns(source, transcript))
