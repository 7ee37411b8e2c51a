"""What a fitted model holds."""

import numpy as np

from wordregions.errors import NotFitted
from wordregions.files import StrPath
from wordregions.model.lexicon import Lexicon
from wordregions.model.regions import Regions
from wordregions.model.storage.sharing import Visits
from wordregions.usages import Usages


class Fitted:
    _fitted: Lexicon | None = None
    _visits = Visits()
    store: StrPath | None
    device: str
    threads: int | None

    @property
    def _lexicon(self) -> Lexicon:
        if not self._fitted:
            raise NotFitted("the model has no senses yet; call `fit`, or open one with `SenseModel.load`")
        runtime = self._fitted.method.runtime  # these may be set after a model is fitted or loaded
        runtime.store, runtime.device, runtime.threads = self.store, self.device, self.threads
        return self._fitted

    @_lexicon.setter
    def _lexicon(self, lexicon: Lexicon) -> None:
        self._fitted, self._visits = lexicon, self._visits.having_seen(lexicon)

    @property
    def regions_(self) -> Regions:
        """The senses as `wordregions.load` gives them, with their vectors, neighbours and measures."""
        return self._lexicon.regions

    @property
    def usages_(self) -> Usages:
        """The usages to which the model was fitted."""
        return self._lexicon.usages

    @property
    def labels_(self) -> np.ndarray:
        """A sense id for each of `usages_`. Ids count within a word, and -1 is a clusterer's noise."""
        return self._lexicon.labels

    @property
    def confidence_(self) -> np.ndarray:
        """The probability of each of `labels_`, judged by the word's other usages. NaN in the space `raw`."""
        return self._lexicon.confidence
