"""SRT and WebVTT."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.fields import unescape
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.speech.turns import Turn, as_documents, joined, seconds
from wordregions.corpus.text.wrapping import ends_sentence
from wordregions.errors import InputError

_BREAK = r"\N"  # pysubs2's line break
# A time counts only beside the arrow, and Teams writes it without leading zeros.
_TIME = re.compile(r"(?:^\s*(?=[\d:.,]+\s*-->)|-->\s*)(?:(\d{1,4}):)?(\d\d?):(\d\d?)[.,](\d{1,3})")
_MARKUP = re.compile(r"<rt>.*?</rt>|</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)? +([^<>]*)>")
_BEFORE_VOICE = re.compile(r"(?=<v[ .])")
_NEW_TURN = re.compile(r"(?:[-–—]+|>>+)\s*")
_LABEL = re.compile(r"([A-Z][A-Z\d .'-]{1,30}):(?:\s+|$)")
_FULL_NAME = re.compile(r"([^\W\d_a-z][\w.'’-]*(?: [\w.'’()/-]+){0,3}): +")  # as Zoom starts each cue
_SOUND = re.compile(r"\[[^\[\]]*\]|\([A-Z ]{3,}\)")
_PAUSE = 2  # seconds between two cues, from which a sentence does not run on
_FLASH = 50  # milliseconds; a cue so short only holds the picture while captions scroll


def _plain(line: str) -> str:
    return " ".join(unescape(_MARKUP.sub("", line)).split())


def _new_lines(cues: Iterable[Any], is_vtt: bool) -> Iterator[tuple[Any, str]]:
    """Captions that scroll show a line again, at the top of the cue that follows at once."""
    shown, last_end = "", -1
    for cue in cues:
        # In WebVTT a blank line ends the cue. What follows is a note, or the next cue's name.
        written = cue.text.partition(2 * _BREAK)[0] if is_vtt else cue.text
        lines = [line for line in written.split(_BREAK) if _plain(line)]
        may_scroll = cue.start <= last_end + _FLASH and (len(lines) > 1 or cue.duration <= _FLASH)
        is_repeated = may_scroll and bool(lines) and _plain(lines[0]) == shown
        yield from ((cue, part) for line in lines[is_repeated:] for part in _BEFORE_VOICE.split(line) if part)
        shown, last_end = _plain(lines[-1]) if lines else "", cue.end


def _without_dash(text: str) -> str:
    return text[dash.end() :] if (dash := _NEW_TURN.match(text)) else text


def _label_and_names(cues: Sequence[Any], lines: list[str]) -> tuple[re.Pattern, set[str]]:
    """The form of the file's labels, and the names in them. Those in mixed case must start nearly all cues.
    In a line of capitals, as in `LISTEN TO ME: GO`, several words are a name only if they come again."""
    with_full_name = sum(bool(_FULL_NAME.match(_plain(cue.text))) for cue in cues)
    pattern = _FULL_NAME if with_full_name >= max(2, 0.8 * len(cues)) else _LABEL
    labels = [label for line in lines if (label := pattern.match(line))]
    counts = Counter(label[1] for label in labels)
    return pattern, {
        label[1]
        for label in labels
        if not label.string.isupper() or " " not in label[1] or counts[label[1]] > 1
    }


def _turns(source: Source, cues: Sequence[Any], is_vtt: bool) -> Iterator[Turn]:
    """A speaker is known only in the cue that names them, and up to the end of that sentence."""
    lines = list(_new_lines(cues, is_vtt))
    spoken = [_without_dash(_SOUND.sub("", _plain(line)).strip()) for _, line in lines]
    pattern, names = _label_and_names(cues, spoken)
    last_cue, run = None, Turn("")
    for (cue, line), text in zip(lines, spoken, strict=True):
        if sounds := len(_SOUND.findall(plain := _plain(line))):
            source.tally.skip("descriptions of sounds", count=sounds)
        dash = _NEW_TURN.match(_SOUND.sub("", plain).strip())
        label = found if (found := pattern.match(text)) and found[1] in names else None
        text, named = text[label.end() :] if label else text, _VOICE.search(line) or label
        goes_on = not dash and (cue is last_cue or not ends_sentence(run.text))
        speaker = named[1].strip() if named else run.speaker * goes_on
        last_cue, run = cue, Turn(text, speaker, seconds(cue.start), seconds(cue.end))
        if text:
            yield run


def _cues(text: str) -> Sequence[Any]:
    from pysubs2 import SSAFile
    from pysubs2.formats.subrip import SubripFormat
    from pysubs2.time import timestamp_to_ms

    class SrtOrVtt(SubripFormat):
        TIMESTAMP = _TIME

        @staticmethod
        def timestamp_to_ms(groups: Sequence[str]) -> int:
            return timestamp_to_ms([part or "0" for part in groups])

    SrtOrVtt.from_file(cues := SSAFile(), io.StringIO(text), "srt", keep_html_tags=True)
    return cues.events


def read_subtitles(source: Source) -> Iterator[Document]:
    text = source.text()
    cues, is_vtt = _cues(text), text.lstrip().startswith("WEBVTT")
    is_empty = not text.strip() or (is_vtt and "-->" not in text)
    if not (cues or is_empty):
        raise InputError(f"{source.path} has no subtitle with its times, as 00:00:01,000 --> 00:00:03,000")
    return as_documents(joined(_turns(source, cues, is_vtt), _PAUSE))
