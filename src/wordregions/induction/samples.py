"""What is known of a word: its usages' vectors, and its probes, the word encoded alone and in templates."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wordregions.encoders import MASK, EncoderSettings, Occurrence
from wordregions.encoders.models import has_mask_token
from wordregions.encoders.source import VectorSource
from wordregions.errors import InputError
from wordregions.induction.forms import PlainForms, for_encoder
from wordregions.induction.recipe import SLOTS, TEMPLATES
from wordregions.queries import base_form
from wordregions.usages import Usages, line_key

GROUP = 50_000  # vectors that are in memory at once, unless one word has more
SAMPLE = 200  # usages in which the senses of a common word are first found
MOST_UNSAMPLED = 300  # usages of a word; up to here, a sample would save less than a small encoder costs


class Sample(NamedTuple):
    word: str
    rows: np.ndarray  # of its usages; none if the corpus lacks it
    vectors: np.ndarray  # (usages, layers, dimensions)
    alone: np.ndarray  # (layers, dimensions); empty if it was not probed
    slots: np.ndarray  # (slots, dimensions) in the top layer, in the order of SLOTS; empty without templates


def templates_for(encoder: EncoderSettings, language: str, given: Mapping[str, str] | None) -> dict[str, str]:
    """The `given` templates, or the language's own; none for a model without a mask token."""
    templates = (TEMPLATES if language == "en" else {}) if given is None else given
    if templates and any(templates.get(slot, "").count(MASK) != 1 for slot in SLOTS):
        raise InputError(f"templates need a sentence with one {MASK} for each of {', '.join(SLOTS)}")
    return {slot: templates[slot] for slot in SLOTS} if templates and has_mask_token(encoder) else {}


def probes(word: str, templates: Mapping[str, str]) -> list[Occurrence]:
    """The word alone, then the slot of each template around it."""
    word = base_form(word)
    found = [Occurrence(word, 0, len(word))]
    for template in templates.values():
        before, after = (part.replace("{word}", word) for part in template.split(MASK))
        found.append(Occurrence(before + MASK + after, len(before), len(before) + len(MASK)))
    return found


def _in_sample(lines: Sequence[Occurrence]) -> np.ndarray:
    """The lines with the lowest hashes, and their copies."""
    if len(lines) <= MOST_UNSAMPLED:
        return np.ones(len(lines), bool)
    distinct, ranks = np.unique(list(map(line_key, lines)), return_inverse=True)
    return (ranks < SAMPLE) | (len(distinct) <= MOST_UNSAMPLED)


class Sampler:
    """Lists what must be encoded for some usages, and reads it back word by word.

    With `templates` None, as in the paper, only the `absent` words are probed, and only alone.
    `by_content` puts a word's usages in the order of their texts, so that the corpus's cannot settle a tie.
    With `in_part`, a word with many usages has only a sample in `rows`, and the others in `rest`.
    """

    def __init__(
        self,
        usages: Usages,
        templates: Mapping[str, str] | None,
        absent: Iterable[str] = (),
        forms: PlainForms | None = None,
        by_content: bool = False,
        in_part: bool = False,
    ) -> None:
        self.usages, self.templates, written = usages, templates, usages.occurrences()
        self.occurrences = for_encoder(usages.table["word"].to_pylist(), written, forms)
        self.rows = {word: usages.rows_of(word) for word in sorted({*usages.rows, *absent})}
        if by_content:
            for word, rows in self.rows.items():
                self.rows[word] = np.array(sorted(rows.tolist(), key=written.__getitem__), int)
        self.rest: dict[str, np.ndarray] = {}
        for word, rows in self.rows.items():
            if in_part and not (is_sampled := _in_sample([written[row] for row in rows.tolist()])).all():
                self.rows[word], self.rest[word] = rows[is_sampled], rows[~is_sampled]

    def at(self, rows: Iterable[int]) -> list[Occurrence]:
        """Some of the usages, as the encoder gets them."""
        return [self.occurrences[row] for row in rows]

    def _probes(self, word: str) -> list[Occurrence]:
        return [] if self.templates is None and len(self.rows[word]) else probes(word, self.templates or {})

    def items(self) -> list[Occurrence]:
        """The usages of one sentence come together, so that it passes the model once."""
        sampled = self.at(row for rows in self.rows.values() for row in rows.tolist())
        return [*sorted(sampled), *(each for word in self.rows for each in self._probes(word))]

    def _read(self, words: Sequence[str], source: VectorSource) -> Iterator[Sample]:
        items = [[*self.at(self.rows[word]), *self._probes(word)] for word in words]
        stored = source.read(each for own in items for each in own)
        for word, vectors in zip(words, np.split(stored, np.cumsum(list(map(len, items)))[:-1]), strict=True):
            own, probed = np.split(vectors, [len(self.rows[word])])
            yield Sample(word, self.rows[word], own, probed[0] if len(probed) else probed, probed[1:, -1])

    def samples(self, source: VectorSource) -> Iterator[Sample]:
        """Encode what `source` lacks, then stream the words in sorted order."""
        source.fill(self.items())
        words, ends = list(self.rows), np.cumsum([len(rows) + 1 for rows in self.rows.values()])
        groups = np.split(np.array(words, object), np.flatnonzero(np.diff(ends // GROUP)) + 1)
        return (sample for group in groups for sample in self._read(group.tolist(), source))
