"""Choose a sense's dictionary examples: lines that can be read alone, are typical, and are unlike each other.

The criteria are those of GDEX (Kilgarriff et al. 2008). Each fault multiplies a line's score.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import regex
import yaml

from wordregions.corpus.text.segmenters import CAPITALISED_NOUNS, primary, segmenter, tokens
from wordregions.induction.vectors import unit
from wordregions.model.word_senses import WordSenses
from wordregions.spelling import fold
from wordregions.usages import Occurrence

FEWEST_WORDS, MOST_WORDS = 10, 25
RARE = 2e-5  # a word with a smaller share of the corpus's content words is rare
_WRONG_LENGTH, _FRAGMENT, _LEANS_ON_CONTEXT, _PRONOUN, _NAME, _RARE_WORD = 0.1, 0.1, 0.3, 0.7, 0.8, 0.9
_ENDS = regex.compile(r"\p{Sentence_Terminal}[\p{Pe}\p{Pf}\p{Pi}\"']*$")
_CLUTTER = regex.compile(r"[\[\]{}<>|\\/@#^_=*~]|\.\.|…|\p{Lu}{4}")
_CANDIDATES = 20  # times as many lines as are wanted are compared with each other


@cache
def _pointing_words(language: str) -> tuple[set[str], set[str]]:
    """Those that point outside the sentence wherever they stand, and those that do so at its start."""
    lists = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.BaseLoader)
    anywhere, at_start = (
        set(lists.get(primary(language), {}).get(key, "").split()) for key in ("anywhere", "first")
    )
    return anywhere, anywhere | at_start


def _is_whole(text: str) -> bool:
    first = next(filter(str.isalnum, text), "")
    has_pairs = text.count("(") == text.count(")") and sum(map(text.count, '"“”„«»')) % 2 == 0
    return not first.islower() and text[0] not in "-–—,;:" and has_pairs and bool(_ENDS.search(text))


def _clarity(line: Occurrence, language: str, rare: set[str]) -> float:
    text = line.text.strip()
    length = len(tokens(text, language) if segmenter(language) else text.split())
    score = 1.0 if _is_whole(text) and not _CLUTTER.search(text) else _FRAGMENT
    if not FEWEST_WORDS <= length <= MOST_WORDS:
        score *= _WRONG_LENGTH * min(length / FEWEST_WORDS, MOST_WORDS / length) ** 3
    if length > 2 * MOST_WORDS:  # nothing else can save it
        return score * _LEANS_ON_CONTEXT
    own = tokens(line.parts(0)[1], language)
    words = [word for word in tokens(text, language) if word[0].isalnum()]
    folded, (anywhere, at_start) = [fold(word, language) for word in words], _pointing_words(language)
    tells_names = primary(language) not in CAPITALISED_NOUNS
    names = [word for word in words[1:] if word not in own and tells_names and word[0].isupper() and word[1:]]
    score *= _LEANS_ON_CONTEXT ** bool(at_start.intersection(folded[:1]))
    score *= _PRONOUN ** sum(word in anywhere for word in folded[1:])
    score *= _NAME ** (len(names) + sum(word[0].isdigit() for word in words))
    return score * _RARE_WORD ** sum(word in rare for word in folded)


def rare_words(vocabulary: Mapping[str, int]) -> set[str]:
    fewest = max(2, RARE * sum(vocabulary.values()))
    return {word for word, count in vocabulary.items() if count < fewest}


def clarity_of(lines: Sequence[Occurrence], language: str, rare: set[str]) -> np.ndarray:
    """How well each line would do as an example, whatever its sense: from 1 down toward 0."""
    return np.array([_clarity(line, language, rare) for line in lines], np.float32)


def _scores(word: WordSenses, rows: np.ndarray, language: str) -> np.ndarray:
    """A model of an earlier format has kept no clarity."""
    kept, points = word.found.clarity, unit(word.points[rows].astype(float))
    clarity = kept[rows] if len(kept) else clarity_of([word.lines[row] for row in rows], language, set())
    nearness = (points @ points.mean(axis=0)).round(4)
    typicality = np.searchsorted(np.sort(nearness), nearness, side="right") / len(rows)
    return clarity * (0.3 + 0.7 * typicality**0.5)


def best_rows(
    word: WordSenses,
    rows: np.ndarray,
    pinned: Sequence[int],
    count: int,
    language: str,
) -> list[int]:
    """`count` of a sense's `rows`, or more if more are `pinned`. Those come first."""
    chosen = [row for row in pinned if row in rows]
    if not len(rows):
        return chosen
    scores = dict(zip(rows.tolist(), _scores(word, rows, language).round(5).tolist(), strict=True))
    ranked = sorted(scores, key=lambda row: (-scores[row], word.lines[row]))[: _CANDIDATES * count]
    wordings = {row: set(tokens(word.lines[row].text.lower(), language)) for row in [*chosen, *ranked]}

    def novelty(row: int) -> float:
        """0 for a sentence that has been chosen already."""
        own, others = wordings[row], map(wordings.__getitem__, chosen)
        return 1 - max((len(own & other) / len(own | other) for other in others), default=0)

    while len(chosen) < count and (left := list(filter(novelty, ranked))):
        chosen.append(max(left, key=lambda row: scores[row] * novelty(row) ** 3))
    return chosen
