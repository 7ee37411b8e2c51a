"""Open the systems of a run's method."""

from typing import Any

import pandas as pd

from wordregions.experiment.systems import Systems
from wordregions.experiment.systems.best import BestSystems
from wordregions.experiment.systems.paper import PaperSystems, named_settings


def open_systems(task: str, inputs: Any, options: dict) -> Systems:
    """`inputs` and `options` are those that rules/evaluate.smk calls SYSTEMS and `system_options`."""
    vocabulary = pd.read_parquet(inputs.vocabulary)
    if "folders" in options:
        return BestSystems(options["folders"], vocabulary)
    settings = named_settings(task, options["name"], options["fixed"], inputs.choice)
    return PaperSystems(options["name"], settings, inputs.groups, inputs.labels, vocabulary, options["seed"])
