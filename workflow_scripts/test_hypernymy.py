import pandas as pd

from wordregions.experiment.data.hypernymy import read_hypernymy
from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.hypernymy import evaluate_hypernymy
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics

with job(snakemake) as (inputs, outputs, params):
    name, development = snakemake.wildcards.hypernymy, pd.read_parquet(inputs.development)
    pairs, bootstrap = read_hypernymy(name, params.files), Bootstrap(**params.bootstrap)
    write_metrics(outputs[0], evaluate_hypernymy(name, pairs, development, params.folders, bootstrap))
