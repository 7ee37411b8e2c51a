"""Run the systems on one set that people have labelled or rated, and score them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from wordregions.config.catalog import SENSE_SETS
from wordregions.encoders import EncoderSettings
from wordregions.experiment.systems import inducers
from wordregions.experiment.systems.inducers import ONE_SENSE, Options, make_model, usages_of
from wordregions.experiment.tasks import reliability
from wordregions.experiment.tasks.agreement import TASK, evaluate_labels, evaluate_pairs
from wordregions.experiment.tasks.metrics import BEST, Bootstrap, Metric, Score
from wordregions.model.estimator import SenseModel


class Trial:
    """`shared` are the arguments that the run gives every `SenseModel`."""

    def __init__(self, name: str, rows: pd.DataFrame, shared: Options, bootstrap: Bootstrap) -> None:
        self.name, self.rows, self.bootstrap = name, rows, bootstrap
        self.dataset, self.usages = SENSE_SETS[name], usages_of(rows)
        self.shared: Options = shared | {"language": self.dataset.language}

    def _fitted(self, own: Options) -> SenseModel:
        return make_model(self.shared, own).fit(self.usages)

    def _answer(self, model: SenseModel) -> np.ndarray:
        return model.sense_vectors(self.usages) if self.dataset.has_pairs else model.labels_

    def _answers(self, systems: Mapping[str, Options]) -> dict[str, np.ndarray]:
        return {system: self._answer(self._fitted(own)) for system, own in systems.items()}

    def _scored(self, answers: Mapping[str, np.ndarray]) -> list[Metric]:
        evaluate = evaluate_pairs if self.dataset.has_pairs else evaluate_labels
        return evaluate(self.name, self.rows, answers, self.bootstrap)

    def _checks(self, best: SenseModel, rounding: bool) -> Iterator[tuple[str, Score]]:
        new_model = partial(make_model, self.shared, {})
        yield from reliability.score_confidence(self.rows, best, self.bootstrap)
        yield from reliability.score_halves(self.rows, new_model, self.bootstrap)
        if self.name.startswith("coarsewsd"):
            for check in (reliability.score_unknown, reliability.score_rare, reliability.score_few):
                yield from check(self.rows, new_model, self.bootstrap)
        if rounding:
            pinned: EncoderSettings = self.shared["encoder"]
            encoders = (replace(pinned, precision=each) for each in ("bfloat16", "float32"))
            narrow, wide = (self._fitted({"encoder": each}).labels_ for each in encoders)
            yield from reliability.score_rounding(self.rows, narrow, wide, self.bootstrap)

    def _stability(self, systems: Mapping[str, Options]) -> Iterator[Metric]:
        """Only on CoarseWSD-20, whose words have enough usages for two samples."""
        for system, own in systems.items() if self.name.startswith("coarsewsd") else ():
            new_model = partial(make_model, self.shared, own)
            for metric, score in reliability.score_halves(self.rows, new_model, self.bootstrap):
                yield score.row(TASK, self.name, system, metric, score.scored)

    def of_encoder(self, label: str) -> list[Metric]:
        """The default settings alone, as the encoder is not the default."""
        return self._scored(self._answers({f"{BEST}@{label}": {}}))

    def of_all(
        self,
        name: str,
        paper: Sequence[Mapping[str, Any]],
        ablation: bool,
        merge: Sequence[float],
        rounding: Sequence[str],
    ) -> list[Metric]:
        """Our systems and the baselines, whose names start with `name`. The rest is as in config.yaml."""
        if self.dataset.has_pairs:
            return self._scored(self._answers(inducers.for_pairs(name)))
        systems = inducers.ours(self.dataset.granularity, ablation, [] if self.dataset.is_test else merge)
        best = self._fitted(systems.pop(BEST))
        labels = {BEST: best.labels_, ONE_SENSE: np.zeros(len(self.rows), int)}
        labels |= self._answers(systems | inducers.baselines(name, paper))
        ablated = {system: own for system, own in systems.items() if ablation and "recipe" in own}
        checks = self._checks(best, self.name in rounding)
        checked = [score.row(TASK, self.name, BEST, metric, score.scored) for metric, score in checks]
        return self._scored(labels) + checked + list(self._stability(ablated))
