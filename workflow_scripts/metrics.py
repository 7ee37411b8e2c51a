import pandas as pd

from wordregions.experiment.jobs import job
from wordregions.experiment.report.reported import reported_metrics
from wordregions.experiment.tasks.metrics import Metric, write_metrics

with job(snakemake) as (inputs, outputs, params):
    measured = pd.concat(map(pd.read_csv, inputs)).drop_duplicates()  # each encoder scores the look-up
    rows = [Metric(*row) for row in measured.itertuples(index=False)]
    averaged = set(measured.loc[measured["task"] == "similarity", "dataset"]) - {"micro"}
    write_metrics(outputs[0], rows + reported_metrics(set(measured["dataset"]), averaged))
