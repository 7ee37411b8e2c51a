"""Lay out the parts of a dictionary entry as lines of text."""

from collections.abc import Iterator

import pandas as pd

from wordregions.model.regions import Regions
from wordregions.usages import Occurrence
from wordregions.views.terminal import by_sense, flat, grid


def example_lines(regions: Regions, word: str, table: pd.DataFrame) -> Iterator[str]:
    def lines(own: pd.DataFrame) -> Iterator[str]:
        for each in own.to_dict("records"):
            yield f"  - {flat(Occurrence(each['text'], each['start'], each['end']).marked())}"
            notes = [flat(each["source"]), flat(each["date"]), "pinned" * each["pinned"]]
            yield f"    {flat(each['id'])}  {', '.join(filter(None, notes))}"

    return by_sense(regions, word, table, lines, "no line")


def pattern_lines(regions: Regions, word: str, table: pd.DataFrame) -> Iterator[str]:
    def lines(own: pd.DataFrame) -> Iterator[str]:
        rows = own[["pattern", "count", "score", "relation"]].to_numpy()
        cells = [
            ["", flat(text), f"{count:,}", f"{score:.1f}", flat(relation)]
            for text, count, score, relation in rows
        ]
        return grid([["", "", "lines", "score", ""], *cells], "<<>><")

    return by_sense(regions, word, table, lines, "no phrase recurs")


def suggestion_lines(regions: Regions, word: str, table: pd.DataFrame) -> Iterator[str]:
    def lines(own: pd.DataFrame) -> Iterator[str]:
        for key, definition, share in own[["key", "definition", "share"]].to_numpy():
            yield f"  suggested: {flat(definition)}  ({flat(key)}, {share:.0%} of the lines)"

    return by_sense(regions, word, table, lines, "no definition is near")


def unrecorded_lines(table: pd.DataFrame) -> Iterator[str]:
    for word, sense, share, example, name, size, score in table.itertuples(index=False):
        standing = f"score {score:.2f}" if score >= 0 else "the word is not in the inventory"
        yield f"{flat(word)}#{sense}  {flat(name)}  ({share:.0%}, {size:,} lines, {standing})"
        yield f"  - {flat(example)}"
    if table.empty:
        yield "Every line has one of the inventory's senses."
