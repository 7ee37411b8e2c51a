from pathlib import Path

import pandas as pd

from wordregions.encoders.source import VectorSource
from wordregions.experiment.jobs import by_stem, job
from wordregions.experiment.report import best_figures, figures
from wordregions.experiment.systems.paper import named_settings
from wordregions.experiment.vector_sets import read_vector_sets
from wordregions.files import read_json
from wordregions.model import SenseModel
from wordregions.spelling import headword

with job(snakemake) as (inputs, outputs, params):
    paths, words, sweep = (
        by_stem(outputs),
        list(map(headword, params.shown["words"])),
        pd.read_csv(inputs.sweep),
    )
    if inputs.get("saved"):
        model = SenseModel.load(Path(inputs.saved[0]).parent)
        model.regions_.source = VectorSource(model.encoder, params.store)
        best_figures.draw_senses(model, words, paths["figure1"])
        best_figures.draw_splits(sweep, model.regions_, paths["sweep"])
        best_figures.draw_sense_counts(model.regions_, paths["regions_per_word"])
    else:
        named = named_settings("similarity", params.name, params.fixed, inputs.choice)
        panels = {
            name: named[name]
            for name in (f"{params.name}+{end}" for end in ("dbscan", "dbscan-tuned", "gmm"))
        }
        sets = read_vector_sets(inputs.groups, words, inputs.labels, list(panels.values()))
        figures.draw_regions(sorted(sets, key=lambda each: words.index(each.word)), panels, paths["figure1"])
        figures.draw_sweep(sweep, read_json(inputs.choice), paths["sweep"])
        figures.draw_region_counts(pd.read_csv(inputs.counts), paths["regions_per_word"])
        figures.draw_caps(pd.read_csv(inputs.caps), paths["caps"])
