"""The words that nothing may learn from."""

from collections.abc import Mapping, Sequence

from wordregions.experiment.data.labelled_sets import read_labelled
from wordregions.experiment.data.sense_sets import read_wic
from wordregions.files import StrPath


def scored_words(sets: Mapping[str, Sequence[StrPath]], wic: StrPath) -> set[str]:
    """Those of the `sets`, each of which has its files, and those of WiC's dev and test splits."""
    labelled = {word for name, files in sets.items() for word in read_labelled(name, files)["word"]}
    return labelled | set(read_wic(wic, ("dev", "test"))["word1"])
