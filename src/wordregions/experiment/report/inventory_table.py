"""Lay out the scores of labelling with an inventory as a table."""

import pandas as pd

from wordregions.config.catalog import SENSE_SETS
from wordregions.experiment.data.inventories import EXAMPLES
from wordregions.experiment.report.descriptions import cell_numbers, format_cell
from wordregions.experiment.report.render import Table, table_of
from wordregions.experiment.tasks.inventory import DRAWS, FEWEST_WITHHELD, SYSTEMS

MEASURES = {
    "recall": "A sense's lines that get its key",
    "accuracy": "All lines that get their key",
    "withheld_found": "A withheld sense is found",
    "false_candidate": "A word gets a candidate",
}


def inventory_table(metrics: pd.DataFrame) -> Table:
    lines = []
    for (dataset, metric), own in metrics[metrics["metric"].isin(MEASURES)].groupby(
        ["dataset", "metric"], sort=False
    ):
        role = "test" if SENSE_SETS[dataset].is_test else "development"
        shown = {"Set": f"{SENSE_SETS[dataset].label}, {role}", "Measure": MEASURES[metric]}
        shown |= dict.fromkeys(SYSTEMS.values(), "–")
        numbers = {"dataset": dataset, "metric": metric}
        for row in own.itertuples():
            shown[SYSTEMS[row.system]] = format_cell(row)
            numbers |= cell_numbers(row, row.system)
        lines.append((shown, numbers))
    notes = [
        "Percentages, with 95% bootstrap intervals over words. A line in a candidate sense counts as wrong.",
        "SemCor-WSI's inventory is WordNet's senses of the word's part of speech, without their order. "
        f"Any other set's is {EXAMPLES} examples of each sense, drawn {DRAWS} times and not scored. "
        "CoarseWSD-20's are from its training split.",
        "The plain vectors are the encoder's top layer, without a space or an adapter. The commonest sense "
        "is told by the gold labels.",
        f"Each sense with {FEWEST_WITHHELD} lines or more is withheld in turn, and is found if over half of "
        "a candidate's lines are its. The other rows are with none withheld.",
    ]
    return table_of("Labelling with an inventory", lines, notes)
