"""SRT and WebVTT."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.fields import unescape
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.speech.turns import Turn, as_documents, joined, seconds
from wordregions.corpus.text.wrapping import ends_sentence
from wordregions.errors import InputError

_BREAK = r"\N"  # pysubs2's line break
_MARKUP = re.compile(r"<rt>.*?</rt>|</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)? +([^<>]*)>")
_NEW_TURN = re.compile(r"(?:[-–—]+|>>+)\s*")
_LABEL = re.compile(r"([A-Z][A-Z\d .'-]{1,30}):(?:\s+|$)")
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
        yield from ((cue, line) for line in lines[is_repeated:])
        shown, last_end = _plain(lines[-1]) if lines else "", cue.end


def _turns(source: Source, lines: Iterable[tuple[Any, str]]) -> Iterator[Turn]:
    """A speaker is known only in the cue that names them, and up to the end of that sentence."""
    last_cue, run = None, Turn("")
    for cue, line in lines:
        text, sounds = _SOUND.subn("", _plain(line))
        if sounds:
            source.tally.skip("descriptions of sounds", count=sounds)
        dash = _NEW_TURN.match(text := text.strip())
        label = _LABEL.match(text := text[dash.end() :] if dash else text)
        text, named = text[label.end() :] if label else text, _VOICE.search(line) or label
        goes_on = not dash and (cue is last_cue or not ends_sentence(run.text))
        speaker = named[1].strip() if named else run.speaker * goes_on
        last_cue, run = cue, Turn(text, speaker, seconds(cue.start), seconds(cue.end))
        if text:
            yield run


def read_subtitles(source: Source) -> Iterator[Document]:
    from pysubs2 import SSAFile

    text = source.text()
    is_vtt = text.lstrip().startswith("WEBVTT")
    cues = SSAFile.from_string(text, "vtt" if is_vtt else "srt", keep_html_tags=True)
    if text.strip() and not (cues or is_vtt):
        raise InputError(f"{source.path} has no subtitle with its times, as 00:00:01,000 --> 00:00:03,000")
    return as_documents(joined(_turns(source, _new_lines(cues, is_vtt)), _PAUSE))
