"""Choose the recipe on development data: first the regions, then how each task scores them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from wordregions.experiment.data.benchmarks import occurrences_of, pair_words
from wordregions.experiment.data.sense_sets import as_headwords
from wordregions.experiment.encoded import Encoded
from wordregions.experiment.sweeps.development import sets_of
from wordregions.experiment.systems.best import System
from wordregions.experiment.tasks.hypernymy import predict, score_pairs
from wordregions.experiment.tasks.metrics import Bootstrap, spearman
from wordregions.experiment.tasks.wic import same_tag
from wordregions.induction.induce import Inducer, profile_of
from wordregions.induction.measures import Measures, Profile
from wordregions.induction.recipe import Recipe
from wordregions.progress import progress

Candidates = Mapping[str, Sequence[Any]]  # each field of the recipe, with the values to try

STAGES = {
    "regions": ("merge", "drop", "sense_layers"),
    "similarity": ("word_layers", "sharpness", "synonym", "kind", "peer", "opposite"),
    "hypernymy": ("hypernym_reverse", "hypernym_peer"),
}
TOLERANCE = 0.003  # the fewest senses are chosen whose score is this near the best


def _grid(candidates: Candidates, names: Sequence[str]) -> list[dict[str, Any]]:
    points = product(*(candidates[name] for name in names))
    return [dict(zip(names, values, strict=True)) for values in points]


def _rho(pairs: pd.DataFrame, predicted: Sequence[float] | np.ndarray) -> float:
    return spearman(pairs["gold"].to_numpy(), np.asarray(predicted), Bootstrap()).value


def _profiles(
    recipe: Recipe, merges: Sequence[float], encoded: Encoded, words: set[str]
) -> tuple[Measures, dict[float, dict[str, Profile]]]:
    """The words' senses at each of `merges`."""
    background, signer = encoded.background(recipe), encoded.signer(recipe, words)
    inducers = {merge: Inducer(background, replace(recipe, merge=merge), signer=signer) for merge in merges}
    found: dict[float, dict[str, Profile]] = {merge: {} for merge in merges}
    samples = inducers[merges[0]].prepare(encoded.samples(words, signer))
    for prepared in progress(samples, "Finding senses", len(words)):
        for merge, inducer in inducers.items():
            found[merge][prepared.sample.word] = profile_of(
                prepared, inducer.label(prepared), inducer.measures
            )
    return Measures(background.space, recipe), found


def score_regions(
    recipe: Recipe, merges: Sequence[float], encoded: Encoded, development: pd.DataFrame
) -> pd.DataFrame:
    """Score the regions at each of `merges`: by their resemblance, and on WiC by whether the tags agree."""
    similarity, wic = sets_of(development, "similarity"), sets_of(development, "wic")
    measures, found = _profiles(recipe, merges, encoded, pair_words(*similarity.values(), *wic.values()))
    vectors = {name: encoded.vectors(as_headwords(occurrences_of(pairs))) for name, pairs in wic.items()}
    points = {name: np.stack(np.split(measures.space.project(each), 2)) for name, each in vectors.items()}
    rows = []
    for merge in merges:
        profiles = found.pop(merge)
        system = System(measures, profiles.__getitem__)
        point = {
            "stage": "regions",
            "merge": merge,
            "drop": recipe.drop,
            "sense_layers": recipe.sense_layers,
        }
        point["regions_per_word"] = sum(len(each.sizes) for each in profiles.values()) / len(profiles)
        for name, pairs in similarity.items():
            value = _rho(pairs, [measures.resemblance(*pair) for pair in system.pairs(pairs)])
            rows.append({**point, "dataset": name, "value": value})
        for name, pairs in wic.items():
            value = (same_tag(pairs, points[name], system) == pairs["gold"]).mean()
            rows.append({**point, "dataset": name, "value": value})
    return pd.DataFrame(rows)


def choose_point(scores: pd.DataFrame, stage: str) -> dict[str, Any]:
    """The stage's point with the best mean over its sets; for the regions, the best at the lowest threshold
    that comes within TOLERANCE of it."""
    fields = [name for name in STAGES[stage] if name in scores]
    means = scores.fillna({"value": -2}).groupby(fields, sort=False)["value"].mean().reset_index()
    if stage == "regions":
        near = means[means["value"] >= means["value"].max() - TOLERANCE]
        means = near[near[fields[0]] == near[fields[0]].min()]
    return means.loc[[means["value"].idxmax()], fields].to_dict("records")[0]


def _score_similarity(system: System, candidates: Candidates, sets: Mapping[str, pd.DataFrame]) -> list[dict]:
    rows, (space, recipe) = [], vars(system.measures).values()
    for pooling, (name, pairs) in product(_grid(candidates, STAGES["similarity"][:2]), sets.items()):
        measures, profiles = Measures(space, replace(recipe, **pooling)), system.pairs(pairs)
        resemblance = np.array([1.0 if a is b else measures.resemblance(a, b) for a, b in profiles])
        evidence = np.array([measures.evidence(*pair) for pair in profiles])
        for weights in _grid(candidates, STAGES["similarity"][2:]):
            predicted = Measures(space, replace(recipe, **weights)).combine(resemblance, evidence)
            rows.append({**pooling, **weights, "dataset": name, "value": _rho(pairs, predicted)})
    return rows


def _score_hypernymy(system: System, candidates: Candidates, sets: Mapping[str, pd.DataFrame]) -> list[dict]:
    rows = []
    for point, (name, pairs) in product(_grid(candidates, STAGES["hypernymy"]), sets.items()):
        scorer = replace(system.measures, recipe=replace(system.measures.recipe, **point)).hypernymy
        prediction = predict(name, pairs, system, scorer)
        score = score_pairs(name, pairs, prediction, np.ones(len(pairs), dtype=bool), Bootstrap())
        rows.append({**point, "dataset": name, "value": score.value})
    return rows


def choose_recipe(
    region_scores: pd.DataFrame, candidates: Candidates, encoded: Encoded, development: pd.DataFrame
) -> tuple[dict[str, Any], pd.DataFrame]:
    """The chosen recipe's fields, and every stage's scores. A field has its first value until its stage."""
    recipe = Recipe(**encoded.options["recipe"] | choose_point(region_scores, "regions"))
    tables = [region_scores]
    words = pair_words(development[development["task"].isin(list(STAGES))])
    measures, found = _profiles(recipe, [recipe.merge], encoded, words)
    for stage, score in (("similarity", _score_similarity), ("hypernymy", _score_hypernymy)):
        system = System(Measures(measures.space, recipe), found[recipe.merge].__getitem__)
        if rows := score(system, candidates, sets_of(development, stage)):
            tables.append(pd.DataFrame(rows).assign(stage=stage))
            recipe = replace(recipe, **choose_point(tables[-1], stage))
    scores = pd.concat(tables, ignore_index=True)
    return asdict(recipe), scores[[*scores.columns.drop(["dataset", "value"]), "dataset", "value"]]
