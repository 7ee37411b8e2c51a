import pandas as pd

from wordregions.experiment.data.sense_sets import read_wic
from wordregions.experiment.encoded import Encoded
from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics
from wordregions.experiment.tasks.wic import evaluate_wic

with job(snakemake) as (inputs, outputs, params):
    vectors = Encoded(inputs, {"store": params.store}).vectors(pd.read_parquet(inputs.listing))
    pairs, bootstrap = read_wic(inputs.files[0]), Bootstrap(**params.bootstrap)
    write_metrics(outputs[0], evaluate_wic(pairs, vectors, params.folders, bootstrap))
