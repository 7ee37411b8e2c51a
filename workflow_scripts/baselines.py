from pathlib import Path

import pandas as pd

from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.metrics import write_metrics
from wordregions.files import read_json, write_json

with job(snakemake) as (inputs, outputs, params):
    write_metrics(outputs.metrics, pd.concat(map(pd.read_csv, inputs.metrics)))
    records = {model.name: read_json(model / "training.json") for model in map(Path, inputs.models)}
    write_json(outputs.training, records)
