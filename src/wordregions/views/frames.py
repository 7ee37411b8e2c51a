"""Senses as tables and short phrases."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordregions.model.regions import Region, Regions

if TYPE_CHECKING:
    import pandas as pd


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def sampled(size: int, total: int, frequency: int) -> str:
    """A sense's `size`, where its word has `total` usages in the model and `frequency` in the corpus."""
    return f"{size:,} of {total:,} sampled" if total < frequency else counted(size, "occurrence")


def basis(sense: Region) -> str:
    """What the figures of the sense's word rest on."""
    if sense.lines < sense.frequency:
        return f"a sample of {sense.lines:,} of its {sense.frequency:,} lines"
    return f"all its {counted(sense.lines, 'line')}"


def summary(regions: Regions) -> str:
    return f"{counted(len(regions), 'word')} with {counted(regions.count(), 'sense')}"


def senses_frame(regions: Regions, words: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    columns = ["word", "id", "name", "size", "share", "extent", "proper"]
    senses = [sense for word in words for sense in regions[word]]
    frame = pd.DataFrame([[getattr(sense, name) for name in columns] for sense in senses], columns=columns)
    examples = [sense.examples[0].marked() if sense.examples else "" for sense in senses]
    texts = {
        name: [getattr(sense, name) for sense in senses] for name in ("key", "definition", "pos", "label")
    }
    return frame.assign(
        example=examples,
        first=pd.array([sense.first for sense in senses], "Int64"),
        **{name: pd.Series(values, dtype=object) for name, values in texts.items()},
        parent=pd.array([sense.parent for sense in senses], "Int64"),
    )
