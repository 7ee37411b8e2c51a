from pathlib import Path

import pandas as pd

from wordregions.experiment.jobs import by_stem, job
from wordregions.experiment.report.best_tables import BestTables
from wordregions.experiment.report.descriptions import describe_baselines, describe_elmo, describe_run
from wordregions.experiment.report.render import write_table
from wordregions.experiment.report.tables import Tables
from wordregions.experiment.systems.paper import named_settings
from wordregions.files import read_json
from wordregions.model.storage.reading import load
from wordregions.spelling import headword

with job(snakemake) as (inputs, outputs, params):
    metrics = pd.read_csv(inputs.metrics)
    description = describe_run(articles=read_json(inputs.sample)["sampled"], **params.run)
    if inputs.saved:
        tables = BestTables(
            metrics, description, load(Path(inputs.saved[0]).parent), list(map(headword, params.words))
        )
    else:
        by_encoder = {
            name: {task: named_settings(task, name, params.fixed, choice) for task in set(metrics["task"])}
            for name, choice in zip(params.names, inputs.choices, strict=True)
        }
        notes = [describe_elmo(name, params.elmo["layer"]) for name in params.names[1:]]
        notes += [describe_baselines(read_json(path)) for path in inputs.training]
        tables = Tables(metrics, by_encoder, description, notes)
    for name, paths in by_stem(outputs).items():
        write_table(tables.make(name), paths)
