"""The questions that a fitted model answers. Its methods only delegate, and import only what they need."""

import logging
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from wordregions.files import StrPath
from wordregions.inventory.inventory import Inventory, as_inventory
from wordregions.model.fitted import Fitted
from wordregions.progress import showing
from wordregions.usages import html_table
from wordregions.views.frames import basis, senses_frame, summary

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from wordregions.analysis.periods import Bins

log = logging.getLogger(__name__)


class Questions(Fitted):
    progress: bool

    def senses(self, word: str | None = None) -> "pd.DataFrame":
        """A row for each sense of `word`, or of all words, largest first. `run#5` gives that one sense."""
        return senses_frame(self.regions_, list(self.regions_) if word is None else [word])

    def _headline(self) -> str:
        return f"{summary(self.regions_)}, from {len(self.usages_):,} usages"

    def _repr_html_(self) -> str | None:
        if not self._fitted:
            return None
        return html_table(repr(self), senses_frame(self.regions_, list(self.regions_)[:10]))

    def _say_basis(self, word: str) -> None:
        [sense, *_] = self.regions_[word]
        log.info("%s", f"The figures for {sense.word} rest on {basis(sense)}.")

    def concordance(
        self,
        word: str,
        sense: int | None = None,
        *,
        where: Mapping[str, Any] | None = None,
        collocate: str | None = None,
        window: int = 5,
        sort: str = "corpus",
    ) -> "pd.DataFrame":
        """A row for each usage of `word`: its own columns, `sense`, `confidence`, `sense_name`, `typicality`,
        the text to its `left` and `right`, the sense's `key`, and its metadata.

        Parameters
        ----------
        where
            For each field, a value, a range such as "1900..1949", or a list of these.
        collocate
            Keep the lines in which this stands within `window` words.
        sort
            `corpus`, `left`, `right` or `typicality`.
        """
        from wordregions.analysis.concordance import concordance

        return concordance(self._lexicon, word, sense, where, collocate, window, sort)

    def collocates(self, word: str, *, window: int = 5, top: int | None = 15) -> "pd.DataFrame":
        """The `top` collocates of each sense within `window` words: `sense`, a lemma as `collocate`, `count`,
        logDice as `score`, and the ids of the `usages` that have it."""
        from wordregions.analysis.collocates import collocates

        self._say_basis(word)
        return collocates(self._lexicon, word, window, top)

    def patterns(self, word: str, *, top: int | None = 10) -> "pd.DataFrame":
        """The `top` phrases of each sense, with their function words: `sense`, `pattern`, `count`, `score`
        and the ids of the `usages`. A corpus with dependencies also gives the `top` of each `relation`."""
        from wordregions.dictionary.patterns import patterns

        self._say_basis(word)
        return patterns(self._lexicon, word, top)

    def examples(self, word: str, count: int = 3) -> "pd.DataFrame":
        """The `count` best dictionary examples of each sense, after all that are `pinned`: the usages' own
        columns, `sense`, `confidence`, `key`, `pinned`, `source`, `date`, and the metadata."""
        from wordregions.dictionary.examples import examples

        return examples(self._lexicon, word, count)

    def unrecorded(self) -> "pd.DataFrame":
        """The senses that the inventory lacks, likeliest first: `word`, `sense`, `share`, an `example`,
        `name`, `size` and `score`. Those of words that it lacks altogether come last, without a score."""
        from wordregions.dictionary.unrecorded import unrecorded

        return unrecorded(self._lexicon)

    def suggestions(self, word: str, dictionary: "Inventory | StrPath" = "wordnet") -> "pd.DataFrame":
        """For each `sense`, the nearest senses of a `dictionary`: their `key`, `definition` and `pos`, and
        the `share` of its lines that fit each. If none is near, it has no row. This loads the encoder."""
        from wordregions.dictionary.suggestions import suggestions

        with showing(self.progress):
            return suggestions(self._lexicon, word, as_inventory(dictionary))

    def entry(
        self,
        words: str | Iterable[str] | None = None,
        format: str | None = None,
        out: StrPath | None = None,
        *,
        suggest: "Inventory | StrPath | Literal[False] | None" = None,
    ) -> str:
        """The dictionary entries of `words`, or of all, as text.

        Parameters
        ----------
        format
            `markdown`, `dmlex` or `tei`; by default the one that suits `out`, or else Markdown.
        out
            A file to write them to. DMLex is JSON, unless this ends in .xml.
        suggest
            The dictionary from which missing definitions are suggested, or False. By default it is WordNet
            for English senses that were found without an inventory.
        """
        from wordregions.dictionary.writing import write_entries

        with showing(self.progress):
            return write_entries(self._lexicon, words, format, out, suggest)

    def timeline(self, word: str, by: str = "year", bins: "Bins" = None) -> "pd.DataFrame":
        """A row for each `period` and `sense`: its `count` of lines, its `share` with a 95% interval
        from `low` to `high`, its frequency `per_million` words, and whether the period is `thin`.

        Parameters
        ----------
        by
            A field of the metadata, with numbers, dates or categories.
        bins
            A width, or a list of cut points; for dates also `month` or `day`; for categories, a list of them
            in order. By default, each value is a period.
        """
        from wordregions.analysis.cautions import about_timeline
        from wordregions.analysis.periods import group
        from wordregions.analysis.timeline import timeline

        stored, periods = self.regions_.headword(word), group(self.usages_, by, bins)
        for caution in about_timeline(self.usages_, stored, periods):
            log.warning("%s", caution)
        self._say_basis(word)
        return timeline(self._lexicon, word, by, bins)

    def change(
        self, by: str = "year", bins: "Bins" = None, *, permutations: int = 999, seed: int = 0
    ) -> "pd.DataFrame":
        """A row for each `word`, most changed first: a `score` that is 0 where the periods differ no more
        than by chance, `p` from shuffling whole documents, `q`, which corrects that for the number of words,
        the ids of the senses `gained` and `lost` where q is under 0.05, and the `periods` in which it has
        lines, in order. Categories have no order until `bins` lists them.

        `by` and `bins` are as for `timeline`, but over 12 numbers or dates get bins of a round width. A word
        gets more `permutations` where these are too few for a low q.
        """
        from wordregions.analysis.cautions import about_change
        from wordregions.analysis.change import change
        from wordregions.analysis.periods import default_bins, grouped_for_ranking

        periods = grouped_for_ranking(self.usages_, by, bins)
        if bins is None and (width := default_bins(periods.field)):
            log.warning("%s has %d values, so bins of %s are used.", by, len(periods.field.values), width)
        with showing(self.progress):
            table = change(self._lexicon, periods, permutations, seed)
        for caution in about_change(self.usages_, list(self.regions_), periods):
            log.warning("%s", caution)
        return table

    def plot(self, word: str) -> "Figure":
        """The word's usages on their first two principal components, by sense. Save it with `savefig`."""
        from wordregions.views.plots import plot_senses

        return plot_senses(self._lexicon, word)

    def plot_timeline(self, word: str, by: str = "year", bins: "Bins" = None) -> "Figure":
        """The shares and the frequencies of `timeline`."""
        from wordregions.analysis.periods import group
        from wordregions.views.plots import plot_timeline

        return plot_timeline(
            self.regions_, word, self.timeline(word, by, bins), group(self.usages_, by, bins)
        )
