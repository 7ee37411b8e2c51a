"""Choose the usages from which an adapter learns. No word of a scored set is among them."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Mapping

import pandas as pd
from simplemma import lemmatize

from wordregions.errors import InputError
from wordregions.experiment.data.sense_sets import COLUMNS
from wordregions.files import hash64
from wordregions.spelling import fold, headword

# Encoding is the cost, so a sentence is taken only if one of its words has a sense with fewer usages so far.
WANTED, WANTED_OF_ONLY_SENSE = 4, 0
LONGEST = 300  # characters
PAIRS = 200  # of each language in AM2iCo
_LEMMATISED = ("de", "en", "ru")  # AM2iCo's languages that have a scored set and inflect
_TOKENISERS_SPACE = re.compile(r" (?=[,.;:!?)]|n't\b|'s\b)|(?<=\() ")

log = logging.getLogger(__name__)


def _as_typed(rows: pd.DataFrame) -> pd.DataFrame:
    """Without the spaces that a tokeniser put around punctuation, and with each usage's `form`."""
    places = []
    for _, text, start, end in rows[COLUMNS].itertuples(index=False):
        gone = [space.start() for space in _TOKENISERS_SPACE.finditer(text)]
        start, end = (place - sum(each < place for each in gone) for place in (start, end))
        typed = _TOKENISERS_SPACE.sub("", text).replace("``", ' "').replace("''", '" ')
        places.append((typed, start, end))
    rows = rows.assign(form=[fold(text[start:end]) for text, start, end in places])
    return rows.assign(**dict(zip(COLUMNS[1:], zip(*places, strict=True), strict=True)))


def _in_one_inventory(rows: pd.DataFrame, covered: Mapping[str, list[str]]) -> pd.DataFrame:
    """`gold` is the dictionary's sense where it is known, as that is coarser than WordNet's.

    `kind` is WordNet's part of speech and broad class, such as that of animals or of verbs of motion.
    """
    coarser = {key: sense for sense, keys in covered.items() for key in keys}
    gold = rows["gold"].map(lambda sense: coarser.get(sense, sense))
    keys = gold.map(lambda sense: covered.get(sense, [sense])[0])
    return rows.assign(gold=gold, kind=keys.str.extract(r"%(\d:\d\d)")[0].fillna(gold))


def _enough_sentences(rows: pd.DataFrame) -> pd.DataFrame:
    """Sentences with many words to learn from come first, and all their words are kept."""
    has_several = rows.groupby("word")["gold"].transform("nunique") > 1
    wanted = has_several.map({True: WANTED, False: WANTED_OF_ONLY_SENSE}).to_numpy()
    senses, by_text = rows["gold"].to_numpy(), rows.groupby("text").indices
    counts, taken = Counter[str](), set()
    for text in sorted(by_text, key=lambda text: (len(text) / len(by_text[text]), hash64(text))):
        if any(counts[senses[row]] < wanted[row] for row in by_text[text]):
            counts.update(senses[by_text[text]])
            taken.add(text)
    return rows[rows["text"].isin(taken)]


def sense_lessons(
    tagged: pd.DataFrame, covered: Mapping[str, list[str]], scored: Collection[str]
) -> pd.DataFrame:
    """English usages with their senses. A definition is kept only for a word that has several in use."""
    rows = tagged.assign(word=tagged["word"].map(headword), language="en")
    rows = rows[~rows["word"].isin(set(scored)) & (rows["text"].str.len() <= LONGEST)]
    rows = _in_one_inventory(rows, covered)
    is_definition = rows["source"] == "definition"
    used = rows[~is_definition]
    used = used[used.duplicated("word", keep=False)]
    if used.empty:
        raise InputError("no word is left to train on")
    ambiguous = used[used.groupby("word")["gold"].transform("nunique") > 1]
    defined = rows[is_definition & rows["gold"].isin(set(ambiguous["gold"]))].drop_duplicates("gold")
    rows = _as_typed(pd.concat([_enough_sentences(used), defined], ignore_index=True))
    log.info("%d usages of %d English words", len(rows), rows["word"].nunique())
    return rows


def translation_lessons(pairs: pd.DataFrame, scored: Collection[str]) -> pd.DataFrame:
    """A seeded sample of each language's pairs. The two usages of a pair follow one another."""
    left_out = set(scored)

    def is_scored(form: str, language: str) -> bool:
        lemma = lemmatize(form, lang=language) if language in _LEMMATISED else form
        return headword(form) in left_out or headword(lemma) in left_out

    pairs = pairs[pairs["word"].str.strip() != ""]
    is_free = [not is_scored(*usage) for usage in zip(pairs["word"], pairs["language"], strict=True)]
    pairs = pairs[is_free]
    pairs = pairs[pairs.duplicated("gold", keep=False)]
    others = pairs[pairs["language"] != "en"].sort_values("gold", key=lambda ids: ids.map(hash64))
    chosen = set(others.groupby("language").head(PAIRS)["gold"])
    return _as_typed(pairs[pairs["gold"].isin(chosen)]).reset_index(drop=True)
