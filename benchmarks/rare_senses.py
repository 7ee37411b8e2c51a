"""How often a default fit finds a sense that has 1% of a word's lines, and how many false senses it makes."""

import argparse
from pathlib import Path

import pandas as pd
from common import publish
from sklearn.base import clone

from wordregions import SenseModel, Usages
from wordregions.config.catalog import SENSE_SETS
from wordregions.experiment.data.labelled_sets import read_coarsewsd
from wordregions.usages import line_key

LINES, FEWEST_LINES, SAMPLE = 2000, 1000, 100
DRAWS = 4  # of the rare sense's lines


def trials(data):
    """Each sense in turn is made rare, where the word's other senses have lines enough."""
    rows = read_coarsewsd(data / SENSE_SETS["coarsewsd_dev"].files[0], "train", cap=None)
    rows = rows.drop_duplicates(["word", "text"])
    for (word, sense), own in rows.groupby(["word", "gold"]):
        others = rows[(rows["word"] == word) & (rows["gold"] != sense)]
        if len(others) >= FEWEST_LINES:
            lines = LINES if len(others) >= LINES else FEWEST_LINES
            rare = lines // 100
            for draw in range(min(DRAWS, max(len(own) // rare, 1))):
                yield lines, sense, pd.concat([others.head(lines - rare), own[draw * rare :].head(rare)])


def usages_of(rows):
    return Usages.from_frame(rows[["word", "text", "start", "end"]])


def judge(model, rows, rare):
    """Whether some sense has most of the rare lines and little else; and the senses that repeat another."""
    table = pd.crosstab(model.fit_predict(usages_of(rows)), rows["gold"].to_numpy())
    sizes = table.sum(axis=1)
    of_rare = table.get(rare, 0 * sizes)
    is_found = ((2 * of_rare > of_rare.sum()) & (2 * of_rare > sizes)).any()
    [word] = model._lexicon
    false = len(table) - table.idxmax(axis=1).nunique()
    return {"word": word.word, "found": is_found, "false": false, "full": len(word.encoded.rows)}


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="a data_dir with CoarseWSD-20")
    options.add_argument("--work", type=Path, default=Path("work"), help="its vector store is used")
    given, results = options.parse_args(), []
    unfitted = SenseModel(store=given.work / "vectors", progress=False)
    for lines, rare, rows in trials(given.data):
        sample = rows.iloc[pd.Series(map(line_key, usages_of(rows).occurrences())).argsort()[:SAMPLE]]
        for name, chosen in [("all", rows), (f"a sample of {SAMPLE}", sample)]:
            model = clone(unfitted)
            model._runtime = unfitted._runtime  # so the encoders are loaded once
            results.append(judge(model, chosen, rare) | {"lines": lines, "fitted": name})
            unfitted._runtime = model._runtime
    rows = [
        {
            "Lines": f"{lines:,}, of {', '.join(own['word'].unique())}",
            "Fitted to": name,
            "The rare sense is found": f"{own['found'].sum()} of {len(own)}",
            "False senses a word": f"{own['false'].mean():.2f}",
            "Lines encoded in full": f"{own['full'].mean():.0f}",
        }
        for (lines, name), own in pd.DataFrame(results).groupby(["lines", "fitted"], sort=False)
    ]
    notes = [
        "CoarseWSD-20 train, on which the search was developed. In a trial, one of a word's senses has 1% "
        "of its lines.",
        "It is found if one sense has most of those lines, and they are most of that sense. A sense is false "
        "if most of its lines have a label that is also the commonest in a larger sense.",
    ]
    publish("rare-senses", "Finding a rare sense", rows, notes, text_columns=2)


if __name__ == "__main__":
    main()
