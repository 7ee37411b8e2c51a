"""ELAN and Praat, whose files have tiers side by side. Only some of them are speech."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.speech.turns import Turn, as_documents, joined, seconds
from wordregions.errors import InputError

# The usual names of tiers that are not speech. Toolbox's are in lower case, unlike a speaker's initials.
_ANNOTATION = re.compile(
    r"(?i:translat|übersetz|traduc|gloss|comment|kommentar|morph|syllab|phoneme|phonetic|gestur|gaze)|"
    r"(?<![^\W\d_])(?:(?i:notes?|phones?|phon|segments?|tones?|lemmas?|pos|ref|segnum)|ft[a-z]?|g[elns]|mb|nt|ps|MAU|KAN)"
    r"(?![^\W\d_])"
)
_LEVEL = re.compile(r"(?i)(?:^|\s*[-_@]\s*)(?:words?|utterances?|transcript(?:ion)?|text|tx|ort|mau)\b@?")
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
    def may_be_speech(self) -> bool:
        """A tier of references, such as `story.001`, often stands above the speech."""
        is_of_ids = all(re.fullmatch(r"\S*\d\S*", turn.text) for turn in self.turns)
        return not (is_of_ids or _ANNOTATION.search(f"{self.name} {self.kind}"))


def _repeats(fine: _Tier, coarse: _Tier) -> bool:
    """Whether most of one tier's text stands in the other at the same time, as words do in utterances."""
    starts, repeated = [turn.start or 0 for turn in coarse.turns], 0
    for turn in fine.turns:
        middle = ((turn.start or 0) + (turn.end or 0)) / 2
        around = coarse.turns[max(bisect_right(starts, middle) - 1, 0)]
        is_inside = (around.start or 0) <= middle <= (around.end or 0)
        repeated += is_inside and turn.text.casefold() in around.text.casefold()
    return repeated > len(fine.turns) / 2


def _speech(source: Source, tiers: list[_Tier]) -> Iterator[Document]:
    """A tier is speech unless it is named as annotation, repeats a tier of speech, or hangs below one."""
    parents, chosen = {tier.name: tier.parent for tier in tiers}, dict[str, _Tier]()

    def above(name: str) -> list[str]:
        line: list[str] = []
        while (parent := parents.get(line[-1] if line else name)) and parent not in line:
            line.append(parent)
        return line

    filled = [tier for tier in tiers if tier.turns]
    for tier in sorted(filled, key=lambda tier: (len(above(tier.name)), tier.is_of_words)):
        relatives = {each.parent for each in chosen.values()}.union(chosen)
        is_new = relatives.isdisjoint(above(tier.name))
        if is_new and tier.may_be_speech and not any(_repeats(tier, each) for each in chosen.values()):
            chosen[tier.name] = tier
        else:
            source.tally.skip("tiers of annotation", f"{source.path.name}: {tier.name}")
    turns = [
        turn
        for tier in chosen.values()
        for turn in (joined(tier.turns, _PAUSE) if tier.is_of_words else tier.turns)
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
    from praatio.utilities.errors import PraatioException
    from praatio.utilities.textgrid_io import parseTextgridStr

    text, tiers = source.text(), []
    try:
        for tier in parseTextgridStr(text, includeEmptyIntervals=True)["tiers"]:
            if tier["class"] != "IntervalTier":
                source.tally.skip("tiers of annotation", f"{source.path.name}: {tier['name']}")
                continue
            spans = [(float(start), float(end), label) for start, end, label in tier["entries"]]
            tiers.append(_Tier(tier["name"], _turns(tier["name"], "", spans)))
    except (PraatioException, ValueError, LookupError) as error:
        raise InputError(f"{source.path} is no TextGrid in text form, or is cut short ({error})") from error
    if sum(map(int, re.findall(r"intervals: size = (\d+)", text))) > len(re.findall(r"intervals ?\[", text)):
        raise InputError(f"{source.path} has fewer intervals than it states; the file is cut short")
    return _speech(source, tiers)
