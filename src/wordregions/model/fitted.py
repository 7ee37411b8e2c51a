"""What a fitted model holds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordregions.errors import NotFitted
from wordregions.inventory.labelled import Labelled
from wordregions.inventory.regions import Regions
from wordregions.usages import Usages


class Fitted:
    _fitted: tuple[Regions, Labelled] | None = None

    @property
    def _parts(self) -> tuple[Regions, Labelled]:
        if not self._fitted:
            raise NotFitted("the model has no senses yet; call `fit`, or open one with `SenseModel.load`")
        return self._fitted

    def _rest_on(self, sources: Sequence[str]) -> None:
        """Note the outputs of wordregions among the files that a build has read."""
        regions, labelled = self._parts
        usages = Usages(labelled.usages.table, replace(labelled.usages.origin, sources=sources))
        self._fitted = regions, labelled._replace(usages=usages)

    @property
    def regions_(self) -> Regions:
        """The senses as `wordregions.load` gives them, with their vectors, neighbours and measures."""
        return self._parts[0]

    @property
    def usages_(self) -> Usages:
        """The usages to which the model was fitted."""
        return self._parts[1].usages

    @property
    def labels_(self) -> np.ndarray:
        """A sense id for each of `usages_`. Ids count within a word, and -1 is a clusterer's noise."""
        return self._parts[1].senses

    @property
    def confidence_(self) -> np.ndarray:
        """The probability of each of `labels_`, judged by the word's other usages. NaN in the space `raw`."""
        return self._parts[1].confidence
