import pandas as pd

from wordregions.encoders.models import read_settings
from wordregions.experiment.jobs import job
from wordregions.experiment.training.adapter import train_adapter, write_adapter
from wordregions.experiment.training.learning import Course
from wordregions.experiment.training.states import States

with job(snakemake) as (inputs, outputs, params):
    encoder, lessons = read_settings(inputs.encoder), pd.read_parquet(inputs.lessons)
    adapter = train_adapter(encoder, lessons, States(inputs.states), Course(), params.seed, params.device)
    write_adapter(outputs[0], adapter, encoder)
