"""All that a fitted model holds: a `WordSenses` for each word, how they were found, and the corrections."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordregions.errors import InputError
from wordregions.inventory.inventory import Inventory
from wordregions.inventory.listed import Listed
from wordregions.model.method import Method
from wordregions.model.word_senses import Summary, WordSenses
from wordregions.spelling import headword
from wordregions.usages import Origin, Usages

if TYPE_CHECKING:
    from wordregions.model.corrections.correction import Correction
    from wordregions.model.regions import Regions
    from wordregions.model.storage.reading import Saved


@dataclass(frozen=True, eq=False)
class Lexicon:
    """It never changes; a correction makes another. A saved word is read only when it is asked for."""

    method: Method
    source: "Usages | Saved"  # it stays the same object until the senses are found again
    held: Mapping[str, WordSenses]  # all the words, or those that differ from the saved ones
    corrections: "Sequence[Correction]" = ()

    @property
    def saved(self) -> "Saved | None":
        return None if isinstance(self.source, Usages) else self.source

    @cached_property
    def words(self) -> list[str]:
        return self.saved.words if self.saved else sorted(self.held)

    def __iter__(self) -> Iterator[WordSenses]:
        return map(self.__getitem__, self.words)

    def __getitem__(self, word: str) -> WordSenses:
        """`word` is as it is stored."""
        return self.saved.word(word) if self.saved and word not in self.held else self.held[word]

    def summary(self, word: str) -> Summary:
        return self.saved.summary(word) if self.saved and word not in self.held else self.held[word].summary

    def word_of(self, usage: object) -> str:
        """By a usage's id."""
        table = self.usages.table
        if (row := pc.index(table["id"].cast(pa.string()), str(usage)).as_py()) < 0:
            raise InputError(f"the model has no usage with the id {usage!r}; a concordance has the ids")
        return table["word"][row].as_py()

    def with_words(self, words: Sequence[WordSenses]) -> "Lexicon":
        return replace(self, held={**self.held, **{each.word: each for each in words}})

    def inventory(self) -> Inventory | None:
        """What the model has kept of the inventories that it was built with."""
        listed = self.saved.listed() if self.saved else {}
        listed |= {name: word.found.listed for name, word in self.held.items()}
        own = defaultdict[str, dict[str, Listed]](dict)
        for senses in listed.values():
            if any(each.definition or each.examples for each in senses.values()):  # not bare labels
                for each in senses.values():
                    own[headword(each.word)][each.key] = each
        kept = Inventory(
            {word: list(senses.values()) for word, senses in own.items()}, self.method.has_wordnet
        )
        return kept if kept.own or kept.has_wordnet else None

    @property
    def origin(self) -> Origin:
        return self.source.origin

    @property
    def usages(self) -> Usages:
        """Of all words, in the corpus's order."""
        return self.source if isinstance(self.source, Usages) else self.source.usages

    def forms(self) -> dict[str, list[str]]:
        """The ways in which each word is written in its lines."""
        names = ["word", "form"]
        table = self.saved.columns(names) if self.saved else self.usages.table.select(names)
        forms = defaultdict[str, list[str]](list)
        for each in table.group_by(names, use_threads=False).aggregate([]).to_pylist():
            forms[each["word"]].append(each["form"])
        return dict(forms)

    def _of_each_usage(self, values: Sequence[np.ndarray]) -> np.ndarray:
        return np.concatenate(values)[np.concatenate([word.rows for word in self]).argsort()]

    @cached_property
    def labels(self) -> np.ndarray:
        return self._of_each_usage([word.labels for word in self])

    @cached_property
    def confidence(self) -> np.ndarray:
        return self._of_each_usage([word.confidence for word in self])

    def runs(self) -> Iterator[Summary]:
        """The summaries in order. Saved words that follow one another come as one."""
        done = 0
        for place, word in enumerate(self.words):
            if word in self.held:
                if self.saved and done < place:
                    yield self.saved.summaries(done, place)
                yield self.held[word].summary
                done = place + 1
        if self.saved and done < len(self.words):
            yield self.saved.summaries(done, len(self.words))

    def _stacked(self, name: str) -> np.ndarray:
        arrays = [getattr(each, name) for each in self.runs()]
        return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)

    @cached_property
    def table(self) -> pa.Table:
        """A row for each sense of each word."""
        return pa.concat_tables([each.senses for each in self.runs()]).combine_chunks()

    @cached_property
    def vectors(self) -> np.ndarray:
        return self._stacked("vectors")

    @cached_property
    def signatures(self) -> np.ndarray:
        return self._stacked("signatures")

    @cached_property
    def regions(self) -> "Regions":
        from wordregions.model.regions import Regions
        from wordregions.model.sense_regions import SenseRegions

        return SenseRegions(self) if self.method.measures else Regions(self)
