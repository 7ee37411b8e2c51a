"""Make the inventories by which the labelled sets are scored: from their examples, or from WordNet."""

from collections.abc import Sequence

import pandas as pd

from wordregions.experiment.data.labelled_sets import read_coarsewsd, read_labelled
from wordregions.files import StrPath, hash64
from wordregions.inventory.inventory import Inventory

EXAMPLES = 3  # of each sense
_TAGS = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}  # by the first digit of a sense key


def rows_and_pool(name: str, files: Sequence[StrPath]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The usages that are scored, and those from which examples are drawn.

    CoarseWSD-20's are from its training split. Another set's are its own, so a sense needs some to spare.
    """
    rows = read_labelled(name, files).astype({"gold": str})
    if name.startswith("coarsewsd"):
        return rows, read_coarsewsd(files[0], "train", cap=None)
    rows = rows[rows.groupby(["word", "gold"])["text"].transform("nunique") > EXAMPLES]
    rows = rows[rows.groupby("word")["gold"].transform("nunique") > 1].reset_index(drop=True)
    return rows, rows


def draw_examples(rows: pd.DataFrame, pool: pd.DataFrame, draw: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """An inventory's frame, and the `rows` without the sentences that are its examples."""
    shuffled = pool.sort_values(
        "text", key=lambda texts: texts.map(lambda text: hash64(draw, text)), kind="stable"
    )
    examples = shuffled.drop_duplicates(["word", "text"]).groupby(["word", "gold"]).head(EXAMPLES)
    is_example = rows.set_index(["word", "text"]).index.isin(examples.set_index(["word", "text"]).index)
    frame = examples.rename(columns={"gold": "sense", "text": "example"}).sort_values(
        ["word", "sense"], kind="stable"
    )
    return frame, rows[~is_example].reset_index(drop=True)


def read_with_sense_keys(name: str, files: Sequence[StrPath], most_words: int | None) -> pd.DataFrame:
    """SemCor-WSI, with words such as `run/VERB`, and WordNet's keys as `gold`. A seeded sample of those
    words that have several senses in WordNet, without the usages whose key it lacks."""
    rows, wordnet = read_labelled(name, files), Inventory.wordnet()
    senses = pd.read_csv(files[0], dtype=str, keep_default_na=False)["lexsn"]
    rows["gold"] = rows["word"].str.replace(" ", "_") + "%" + senses
    rows["word"] += "/" + senses.str[0].map(_TAGS)
    keys = {word: [each.key for each in wordnet.senses_of(word)] for word in rows["word"].dropna().unique()}
    rows = rows[rows["gold"].isin({key for own in keys.values() if len(own) > 1 for key in own})]
    words = sorted(rows["word"].unique(), key=hash64)[:most_words]
    return rows[rows["word"].isin(words)].reset_index(drop=True)
