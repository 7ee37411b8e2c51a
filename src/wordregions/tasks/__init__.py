"""The evaluation tasks. Those that have development data take part in the sweep."""

from collections.abc import Sequence
from typing import Protocol

from wordregions.files import StrPath
from wordregions.regions.senses import Senses
from wordregions.tasks.relations import RelationDevelopment
from wordregions.tasks.similarity import SimilarityDevelopment


class Development(Protocol):
    """One task's development set. It is given no test file."""

    words: set[str]

    def __init__(self, files: Sequence[StrPath], options: dict) -> None: ...

    def score(self, senses: Senses) -> float:
        """The task's headline metric."""


DEVELOPMENT: dict[str, type[Development]] = {
    "similarity": SimilarityDevelopment,
    "relations": RelationDevelopment,
}
