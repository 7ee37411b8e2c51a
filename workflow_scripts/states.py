import pandas as pd

from wordregions.encoders import Occurrence
from wordregions.encoders.models import read_settings
from wordregions.experiment.jobs import job
from wordregions.experiment.training.states import write_states

with job(snakemake) as (inputs, outputs, params):
    lessons = pd.read_parquet(inputs.lessons)
    usages = list(map(Occurrence, *(lessons[name].tolist() for name in Occurrence._fields)))
    write_states(outputs[0], usages, read_settings(inputs.encoder), params.device, snakemake.threads)
