"""Score the labelling of usages with an inventory's senses, and the search for senses that it lacks.

Intervals are over words.
"""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from sklearn.cluster import AgglomerativeClustering

from wordregions.experiment.data.inventories import draw_examples
from wordregions.experiment.systems.inducers import Options, make_model, usages_of
from wordregions.experiment.tasks.metrics import BEST, Bootstrap, Metric, Score, resample, rows_with_tests
from wordregions.induction.linkage import group_sums
from wordregions.induction.vectors import unit
from wordregions.inventory.inventory import Inventory
from wordregions.model.listing import lines_of
from wordregions.usages import Usages

TASK, PLAIN, COMMONEST = "inventory", "nearest-mean", "commonest-sense"
SYSTEMS = {BEST: "wordregions", PLAIN: "Nearest mean of plain vectors", COMMONEST: "Commonest sense"}
DRAWS = 3  # of the examples
FEWEST_WITHHELD = 5  # usages of a sense that is withheld


def _labelled(rows: pd.DataFrame, inventory: Inventory, shared: Options) -> pd.DataFrame:
    """With each usage's `sense`, and its `key`, which is missing in a candidate."""
    model = make_model(shared, {"inventory": inventory}).fit(usages_of(rows))
    keys = model.senses().set_index(["word", "id"])["key"].to_dict()
    senses = zip(model.usages_.table["word"].to_pylist(), model.labels_.tolist(), strict=True)
    return rows.assign(sense=model.labels_, key=list(map(keys.get, senses)))


def _by_nearest_mean(rows: pd.DataFrame, inventory: Inventory, shared: Options) -> np.ndarray:
    """The top layer's vectors of the usages as they are written, and of the same definitions and examples."""
    usages, found = usages_of(rows), np.empty(len(rows), object)
    model = make_model(shared, {"space": "raw", "clusterer": AgglomerativeClustering(1)}).fit(usages)
    method, vectors = model._lexicon.method, unit(model.transform(usages))
    for word, places in usages.rows.items():
        senses = inventory.senses_of(word)
        owners, lines, _ = zip(*lines_of(senses, method.language)[0], strict=True)
        listed = method.encoding.kept(Usages.of([word] * len(lines), lines), None)[:, -1].astype(np.float32)
        means = unit(group_sums(unit(listed), np.array(owners))[0])
        found[places] = [senses[place].key for place in (vectors[places] @ means.T).argmax(axis=1)]
    return found


def _answers(rows: pd.DataFrame, inventory: Inventory, shared: Options) -> pd.DataFrame:
    """With each system's keys in a column of its name. The commonest sense is told by the gold labels."""
    labelled = _labelled(rows, inventory, shared).rename(columns={"key": BEST})
    commonest = rows.groupby("word")["gold"].transform(lambda gold: gold.mode()[0])
    return labelled.assign(**{PLAIN: _by_nearest_mean(rows, inventory, shared), COMMONEST: commonest})


def _over_words(values: pd.Series, bootstrap: Bootstrap, dataset: str) -> Score:
    """The mean of `values`, whose index starts with the word."""
    totals = values.astype(float).groupby(level=0).agg(["sum", "count"]).to_numpy()
    return resample(
        lambda words: np.divide(*totals[words].sum(axis=0)), len(totals), bootstrap, dataset
    )._replace(scored=len(values))


def _scores(answers: pd.DataFrame, bootstrap: Bootstrap, dataset: str) -> Iterator[Metric]:
    """`recall` is the mean share of a sense's usages that get its key."""
    by_usage = answers.set_index(["word", "gold", "draw"], drop=False)
    is_right = {system: by_usage[system] == by_usage["gold"] for system in SYSTEMS}
    recalls = {system: each.groupby(level=["word", "gold"]).mean() for system, each in is_right.items()}
    measures: Mapping[str, Mapping[str, pd.Series]] = {"recall": recalls, "accuracy": is_right}
    for metric, values in measures.items():
        scores = {system: _over_words(each, bootstrap, dataset) for system, each in values.items()}
        yield from rows_with_tests(TASK, dataset, metric, scores, len(values[BEST]))
    has_candidate = by_usage[BEST].isna().groupby(level=["word", "draw"]).any()
    yield _over_words(has_candidate, bootstrap, dataset).row(
        TASK, dataset, BEST, "false_candidate", len(has_candidate)
    )


def _withheld(rows: pd.DataFrame, frame: pd.DataFrame, shared: Options) -> Iterator[tuple[str, bool]]:
    """For each sense in turn: whether, without it in the inventory, a candidate is mostly its usages."""
    sizes = rows.groupby(["word", "gold"]).size()
    senses = sizes[sizes >= FEWEST_WITHHELD].reset_index()
    for _, turn in senses.groupby(senses.groupby("word").cumcount()):
        left_out = turn.set_index("word")["gold"]
        inventory = Inventory.from_frame(frame[frame["sense"] != frame["word"].map(left_out)])
        labelled = _labelled(rows[rows["word"].isin(left_out.index)], inventory, shared)
        for word, own in labelled.groupby("word"):
            candidates = own[own["key"].isna()]
            purities = (candidates["gold"] == left_out[word]).groupby(candidates["sense"]).mean()
            yield str(word), bool((purities > 0.5).any())


def score_examples(
    dataset: str, rows: pd.DataFrame, pool: pd.DataFrame, shared: Options, bootstrap: Bootstrap
) -> list[Metric]:
    """From a few examples of each sense."""
    answers, trials = [], list[tuple[str, bool]]()
    for draw in range(DRAWS):
        frame, others = draw_examples(rows, pool, draw)
        answers.append(_answers(others, Inventory.from_frame(frame), shared).assign(draw=draw))
        trials += _withheld(others, frame, shared)
    found = pd.DataFrame(trials, columns=["word", "found"]).set_index("word")["found"]
    withheld = _over_words(found, bootstrap, dataset).row(TASK, dataset, BEST, "withheld_found", len(found))
    return [*_scores(pd.concat(answers), bootstrap, dataset), withheld]


def score_wordnet(dataset: str, rows: pd.DataFrame, shared: Options, bootstrap: Bootstrap) -> list[Metric]:
    """From WordNet's definitions and examples. No system but the commonest sense knows any frequency."""
    return list(_scores(_answers(rows, Inventory.wordnet(), shared).assign(draw=0), bootstrap, dataset))
