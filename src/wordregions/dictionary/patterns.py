"""The phrases in which each sense recurs, with their function words: *in the interest of*."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import product, takewhile
from typing import NamedTuple

import pandas as pd

from wordregions.analysis.collocates import FEWEST_SENTENCES, check_count, corpus_counts, log_dice
from wordregions.corpus.lemmas.counting import lemma_of
from wordregions.corpus.search.relations import KEYWORD
from wordregions.corpus.text.segmenters import segmenter, tokens
from wordregions.model.lexicon import Lexicon
from wordregions.model.word_senses import WordSenses
from wordregions.queries import base_form
from wordregions.spelling import fold, legible
from wordregions.usages import ALL_WORDS, RELATIONS, Occurrence

TOP = 10  # of each sense, and of each of its relations
_REACH, _MOST_WORDS = 3, 4  # on one side of the word, and on both
_LIFT = 6  # a pattern's outer words stand there at least so many times as often as anywhere in the corpus
_MOSTLY = 0.6  # a pattern gives way to a longer one that has this share of its lines
_COLUMNS = ["sense", "pattern", "count", "score", "usages", "relation"]

Words = tuple[str, ...]


class Frame(NamedTuple):
    """The words on each side of the keyword, from the nearest outward."""

    left: Words
    right: Words

    def shorter(self) -> Iterator[tuple["Frame", str]]:
        """Without one of its outer words, and that word."""
        if self.left:
            yield Frame(self.left[:-1], self.right), self.left[-1]
        if self.right:
            yield Frame(self.left, self.right[:-1]), self.right[-1]

    def holds(self, other: "Frame") -> bool:
        return other == (self.left[: len(other.left)], self.right[: len(other.right)])


class Pattern(NamedTuple):
    relation: str | None
    text: str
    rows: list[int]
    in_any_sense: int


def _written(line: Occurrence, language: str) -> Frame:
    """As far as the next punctuation mark or number."""
    before, _, after = line.parts(30 * _REACH)
    sides = tokens(legible(before), language)[::-1], tokens(legible(after), language)
    return Frame(*(tuple(takewhile(lambda token: token[0].isalpha(), side[:_REACH])) for side in sides))


def _frames(written: Frame, language: str) -> Iterator[Frame]:
    left, right = (tuple(fold(word, language) for word in side) for side in written)
    for before, after in product(range(len(left) + 1), range(len(right) + 1)):
        if before + after <= _MOST_WORDS:
            yield Frame(left[:before], right[:after])


class _Phrases:
    """Finds patterns in the order of the words."""

    def __init__(self, word: WordSenses, counts: Mapping[str, int], language: str) -> None:
        self.word, self.counts, self.language = word, counts, language
        self.written = [_written(line, language) for line in word.lines]
        self.frames = [list(_frames(each, language)) for each in self.written]
        self.in_any_sense = Counter(frame for frames in self.frames for frame in frames)

    def _is_bound(self, frame: Frame, rows: Mapping[Frame, list[int]]) -> bool:
        """So *the interest* is no pattern, as *the* is about as common before any other noun."""
        for shorter, outer in frame.shorter():
            anywhere = self.counts.get(lemma_of(outer, self.language), 1) / self.counts[ALL_WORDS]
            if len(rows[frame]) / len(rows[shorter]) < _LIFT * anywhere:
                return False
        return any(frame) and len({self.word.lines[row].text for row in rows[frame]}) >= FEWEST_SENTENCES

    def _text(self, frame: Frame, rows: list[int]) -> str:
        """As it is most often written."""
        spellings, space = Counter[str](), "" if segmenter(self.language) else " "
        for row in rows:
            (left, right), form = self.written[row], " ".join(self.word.lines[row].parts(0)[1].split())
            spellings[space.join([*left[: len(frame.left)][::-1], form, *right[: len(frame.right)]])] += 1
        return max(sorted(spellings, reverse=True), key=spellings.__getitem__)

    def of(self, sense: int) -> Iterator[Pattern]:
        rows = defaultdict[Frame, list[int]](list)
        for row in (self.word.labels == sense).nonzero()[0].tolist():
            for frame in self.frames[row]:
                rows[frame].append(row)
        bound = [frame for frame in rows if len(rows[frame]) > 1 and self._is_bound(frame, rows)]
        extensions = defaultdict[Frame, int](int)  # the most lines that one of a frame's longer patterns has
        for frame in bound:
            for inner in _frames(frame, self.language):
                if inner != frame:
                    extensions[inner] = max(extensions[inner], len(rows[frame]))
        for frame in bound:
            if extensions[frame] < _MOSTLY * len(rows[frame]):
                yield Pattern(None, self._text(frame, rows[frame]), rows[frame], self.in_any_sense[frame])


def _by_relation(word: WordSenses) -> dict[tuple[str, str], list[int]]:
    """The rows of each relation and pattern. Empty if the corpus has no dependencies."""
    rows, table = defaultdict(list), word.usages.table
    for row, found in enumerate(table[RELATIONS].to_pylist() if RELATIONS in table.column_names else []):
        for relation, pattern in dict.fromkeys(map(tuple, json.loads(found or "[]"))):
            rows[relation, pattern.replace(KEYWORD, base_form(word.word))].append(row)
    return rows


def _grammatical(
    word: WordSenses, sense: int, by_relation: Mapping[tuple[str, str], list[int]]
) -> Iterator[Pattern]:
    for (relation, text), in_any_sense in by_relation.items():
        rows = [row for row in in_any_sense if word.labels[row] == sense]
        if len({word.lines[row].text for row in rows}) >= FEWEST_SENTENCES:
            yield Pattern(relation, text, rows, len(in_any_sense))


def patterns(lexicon: Lexicon, word: str, top: int | None = TOP) -> pd.DataFrame:
    """As `SenseModel.patterns`."""
    check_count("top", top)
    regions, own = lexicon.regions, lexicon[lexicon.regions.headword(word)]
    phrases, by_relation = _Phrases(own, corpus_counts(lexicon), regions.language), _by_relation(own)
    ids, table = own.usages.table["id"].to_pylist(), []
    for sense in regions.ids(word):
        size, groups = int((own.labels == sense).sum()), defaultdict(list)
        for relation, text, rows, in_any_sense in [
            *phrases.of(sense),
            *_grammatical(own, sense, by_relation),
        ]:
            score = log_dice(len(rows), size, in_any_sense)
            groups[relation or ""].append(
                (sense, text, len(rows), score, [ids[row] for row in rows], relation)
            )
        for name in sorted(groups):
            table += sorted(groups[name], key=lambda row: (-row[3], row[1]))[:top]
    frame = pd.DataFrame(table, columns=_COLUMNS)
    return frame.assign(relation=pd.Series([row[-1] for row in table], dtype=object))
