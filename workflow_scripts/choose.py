import pandas as pd

from wordregions.experiment.jobs import job
from wordregions.experiment.sweeps.settings import PARAMETERS, choose
from wordregions.files import write_csv, write_json

with job(snakemake) as (inputs, outputs, params):
    scores = pd.concat(map(pd.read_parquet, inputs)).sort_values(["task", "dataset", *PARAMETERS])
    write_csv(outputs.scores, scores)
    write_json(outputs.choice, choose(scores))
