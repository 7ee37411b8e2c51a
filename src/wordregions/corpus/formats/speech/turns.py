"""What is said between two times, and how such pieces make up utterances."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from wordregions.corpus.documents import Document
from wordregions.corpus.text.wrapping import ends_sentence

_LONGEST_RUN = 300  # characters that are joined, in speech without punctuation or pauses


class Turn(NamedTuple):
    text: str
    speaker: str = ""
    start: float | None = None  # seconds
    end: float | None = None
    fields: Mapping[str, Any] = {}


def joined(turns: Iterable[Turn], pause: float) -> Iterator[Turn]:
    """A speaker's words or cues run on until a sentence ends, or a `pause` of so many seconds comes."""
    run: Turn | None = None
    for turn in turns:
        if run:
            is_over = ends_sentence(run.text) or len(run.text) > _LONGEST_RUN or turn.speaker != run.speaker
            if not is_over and (turn.start or 0) - (run.end or 0) < pause:
                run = run._replace(text=f"{run.text}\n{turn.text}", end=turn.end)
                continue
            yield run
        run = turn
    if run:
        yield run


def as_documents(turns: Iterable[Turn]) -> Iterator[Document]:
    for number, turn in enumerate(turns, 1):
        own = {"speaker": turn.speaker, "start_time": turn.start, "end_time": turn.end, **turn.fields}
        metadata = {name: value for name, value in own.items() if value not in (None, "")}
        yield Document(number, turn.text, metadata, is_paragraph=True)


def seconds(milliseconds: int | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000
