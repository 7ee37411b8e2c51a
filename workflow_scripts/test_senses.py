import pandas as pd

from wordregions.experiment.data.sense_sets import read_key, read_wic
from wordregions.experiment.encoded import Encoded
from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.induction import evaluate_induction
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics
from wordregions.experiment.tasks.wic import evaluate_wic

with job(snakemake) as (inputs, outputs, params):
    listing, bootstrap = pd.read_parquet(inputs.listing), Bootstrap(**params.bootstrap)
    vectors = Encoded(inputs, {"store": params.store}).vectors(listing)
    if snakemake.wildcards.sense_set == "wic":
        rows = evaluate_wic(read_wic(inputs.files[0]), vectors, params.folders, bootstrap)
    else:
        rows = evaluate_induction(listing, read_key(inputs.key[0]), vectors, params.folders, bootstrap)
    write_metrics(outputs[0], rows)
