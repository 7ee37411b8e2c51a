from pathlib import Path

from wordregions.encoders.elmo.generate import write_random_model
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    write_random_model(Path(outputs[0]).parent, seed=params.seed)
