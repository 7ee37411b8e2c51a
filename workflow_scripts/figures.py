from pathlib import Path

import matplotlib as mpl
import pandas as pd

from wordregions.experiment.jobs import by_stem, job
from wordregions.experiment.report import best_figures, figures
from wordregions.experiment.systems.paper import named_settings
from wordregions.experiment.vector_sets import read_vector_sets
from wordregions.files import read_json
from wordregions.model.estimator import SenseModel
from wordregions.spelling import headword

with job(snakemake) as (inputs, outputs, params), mpl.rc_context(figures.STYLE):
    words, sweep, drawn = list(map(headword, params.shown["words"])), pd.read_csv(inputs.sweep), {}
    if inputs.get("saved"):
        model = SenseModel.load(Path(inputs.saved[0]).parent)
        model.store = params.store
        drawn["figure1"] = best_figures.draw_senses(model, words)
        drawn["sweep"] = best_figures.draw_merges(sweep, model.regions_)
        drawn["regions_per_word"] = best_figures.draw_sense_counts(model.regions_)
    else:
        named = named_settings("similarity", params.name, params.fixed, inputs.choice)
        systems = [f"{params.name}+{end}" for end in ("dbscan", "dbscan-tuned", "gmm")]
        panels = {name: named[name] for name in systems}
        sets = read_vector_sets(inputs.groups, words, inputs.labels, list(panels.values()))
        drawn["figure1"] = figures.draw_regions(sorted(sets, key=lambda each: words.index(each.word)), panels)
        drawn["sweep"] = figures.draw_sweep(sweep, read_json(inputs.choice))
        drawn["regions_per_word"] = figures.draw_region_counts(pd.read_csv(inputs.counts))
        drawn["caps"] = figures.draw_caps(pd.read_csv(inputs.caps))
    for name, paths in by_stem(outputs).items():
        figures.save_figure(drawn[name], paths)
