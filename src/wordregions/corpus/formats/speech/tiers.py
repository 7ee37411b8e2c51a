"""ELAN and Praat, whose files have tiers side by side. Only some of them are speech."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.speech.textgrid import interval_tiers
from wordregions.corpus.formats.speech.turns import Turn, as_documents, joined, seconds
from wordregions.errors import InputError

# The usual names of tiers that are not speech. Toolbox's are in lower case, unlike a speaker's initials.
_ANNOTATION = re.compile(
    r"(?i:translat|übersetz|traduc|gloss|comment|kommentar|morph|syll|phoneme|phonetic|gestur|gaze|"
    r"interlinear-text|^english(?!\w))|"
    r"(?<![^\W\d_])(?:(?i:notes?|phones?|phono?|ipa|segments?|tones?|lemmas?|pos|ref|segnum|gls)|"
    r"ft[a-z]?|g[elns]|mb|nt|ps|MAU|KAN)(?![^\W\d_])"
)
_TRANSCRIPTION = re.compile(r"(?i)(?<![^\W\d_])(?:txt?|transcript(?:ion)?)(?![^\W\d_])")
_LEVEL = (
    re.compile(  # what a tier's name has besides its speaker's, as in Ann - words, or FLEx's A_phrase-txt-fr
        r"(?i)_[^\W_]+-txt-.*|(?:^|\s*[-_@]\s*)(?:words?|utterances?|transcript(?:ion)?|text|tx|ort|mau)\b@?"
    )
)
_NO_WORD = re.compile(r"sil|spn?|<[^<>]*>|\{[A-Z]{2}\}|\W*")  # how aligners mark silence and noise
_PAUSE = 0.5  # seconds between two words, from which a new utterance starts


class _Tier(NamedTuple):
    name: str
    turns: list[Turn]
    parent: str | None = None
    kind: str = ""  # ELAN's linguistic type

    @property
    def is_of_words(self) -> bool:
        return not any(" " in turn.text for turn in self.turns)

    @property
    def is_of_ids(self) -> bool:
        """A tier of references, such as `story.001`, often stands above the speech."""
        return all(re.fullmatch(r"\S*\d\S*", turn.text) for turn in self.turns)

    @property
    def is_named_as_speech(self) -> bool:
        return bool(_TRANSCRIPTION.search(self.name))


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _repeats(fine: _Tier, coarse: _Tier) -> bool:
    """Whether two tiers have mostly the same text at the same time, as words and their utterances do.
    A listener who echoes a word says only a small part of the utterance."""
    starts, repeated, utterances = [turn.start or 0 for turn in coarse.turns], [], {}
    for turn in fine.turns:
        middle = ((turn.start or 0) + (turn.end or 0)) / 2
        around = coarse.turns[place := max(bisect_right(starts, middle) - 1, 0)]
        is_inside = (around.start or 0) <= middle <= (around.end or 0)
        if is_inside and turn.text.casefold() in around.text.casefold():
            repeated.append(turn.text)
            utterances[place] = around.text
    covers_them = sum(map(_letters, repeated)) > sum(map(_letters, utterances.values())) / 2
    return covers_them and len(repeated) > len(fine.turns) / 2


def _may_be_speech(tiers: list[_Tier]) -> set[str]:
    """The tiers that are not named as annotation. If all are, their types do not count, nor a sole name."""
    worded = [tier for tier in tiers if not tier.is_of_ids]
    by_name = [tier for tier in worded if not _ANNOTATION.search(tier.name)]
    by_type = [tier for tier in by_name if not _ANNOTATION.search(tier.kind)]
    return {tier.name for tier in by_type or by_name or (worded if len(worded) == 1 else [])}


def _annotates(tier: _Tier, above: list[str], speech: _Tier) -> bool:
    """Whether a tier hangs below or beside a tier of `speech`, or repeats it. `above` has its ancestors."""
    is_other_speaker = tier.is_named_as_speech and tier.turns[0].speaker != speech.turns[0].speaker
    is_beside = speech.parent in above and not is_other_speaker
    return speech.name in above or is_beside or _repeats(tier, speech)


def _speech(source: Source, tiers: list[_Tier]) -> Iterator[Document]:
    """Tiers are tried from the top down, and among equals a transcription comes first."""
    parents, chosen = {tier.name: tier.parent for tier in tiers}, list[_Tier]()

    def above(name: str) -> list[str]:
        line: list[str] = []
        while (parent := parents.get(line[-1] if line else name)) and parent not in line:
            line.append(parent)
        return line

    filled = [tier for tier in tiers if tier.turns]
    filled.sort(key=lambda tier: (len(above(tier.name)), not tier.is_named_as_speech, tier.is_of_words))
    candidates = _may_be_speech(filled)
    for tier in filled:
        if tier.name in candidates and not any(_annotates(tier, above(tier.name), each) for each in chosen):
            chosen.append(tier)
        else:
            source.tally.skip("tiers of annotation", f"{source.path.name}: {tier.name}")
    turns = [
        turn for tier in chosen for turn in (joined(tier.turns, _PAUSE) if tier.is_of_words else tier.turns)
    ]
    return as_documents(sorted(turns, key=lambda turn: turn.start or 0))


def _turns(tier: str, speaker: str, spans: list[tuple[Any, Any, str]]) -> list[Turn]:
    """Without a `speaker`, the tier's name serves, as in `Ann - words`."""
    speaker = speaker or _LEVEL.sub("", tier).strip()
    spoken = (
        (start, end, text.strip()) for start, end, text in spans if not _NO_WORD.fullmatch(text.strip())
    )
    turns = (Turn(text, speaker, start, end, {"tier": tier}) for start, end, text in spoken)
    return sorted(turns, key=lambda turn: turn.start or 0)


def read_elan(source: Source) -> Iterator[Document]:
    from rustling.elan import ELAN

    text = source.text()
    if "</ANNOTATION_DOCUMENT>" not in text:
        raise InputError(f"{source.path} is no ELAN file, or is cut short")
    try:
        [found] = ELAN.from_strs([text], parallel=False).tiers()
    except ValueError as error:
        raise InputError(f"{source.path} is no ELAN file: {error}") from error
    tiers = []
    for name, tier in found.items():
        spans = [(seconds(each.start_time), seconds(each.end_time), each.value) for each in tier.annotations]
        turns = _turns(name, tier.participant, spans)
        tiers.append(_Tier(name, turns, tier.parent_id, tier.linguistic_type_ref))
    return _speech(source, tiers)


def read_textgrid(source: Source) -> Iterator[Document]:
    return _speech(source, [_Tier(name, _turns(name, "", spans)) for name, spans in interval_tiers(source)])
