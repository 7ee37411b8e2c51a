"""The parts of a word's record, worked out as the page asks for them."""

from dataclasses import asdict
from functools import cached_property

from wordregions.analysis.collocates import Company
from wordregions.dictionary.entries import entry_of
from wordregions.model.lexicon import Lexicon
from wordregions.usages import Usages
from wordregions.views.explorer import records
from wordregions.views.explorer.sources import Sources
from wordregions.views.explorer.timelines import Timelines
from wordregions.views.workbench.history import history_of


class Build:
    """Keeps what no correction changes. `lexicon` is set anew after each one."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._company: dict[str, dict[str, Company]] = {}  # of the last word that was asked for

    @cached_property
    def _timelines(self) -> Timelines:
        return Timelines(self.lexicon.usages, self.lexicon.words)

    def lines(self, word: str) -> dict:
        """The other words' lines are not read."""
        own = self.lexicon[word]
        return records.lines_of(own, Sources(Usages(own.usages.table, self.lexicon.origin), [word]))

    def senses(self, word: str) -> dict:
        return records.senses_of(self.lexicon[word], self.lexicon.regions[word])

    def nearest(self, word: str) -> list:
        return records.nearest_of(self.lexicon.regions.neighbours(word))

    def collocates(self, word: str) -> dict:
        if word not in self._company:
            self._company = {word: records.company_of(self.lexicon, word)}
        return records.collocates_of(self.lexicon[word], self._company[word])

    def timelines(self, word: str) -> list[dict]:
        return self._timelines.of(self.lexicon, word)

    def history(self, word: str) -> list[dict]:
        return history_of(self.lexicon, word)

    def entry(self, word: str) -> dict:
        entry = entry_of(self.lexicon, word)
        senses = [asdict(sense) | {"frequency": sense.frequency} for sense in entry.senses]
        return {"headword": entry.headword, "basis": entry.basis, "senses": senses}


PARTS = {
    part.__name__: part
    for part in (
        *(Build.lines, Build.senses, Build.nearest, Build.collocates),
        *(Build.timelines, Build.history, Build.entry),
    )
}
