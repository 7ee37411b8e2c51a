import pandas as pd

from wordregions.corpus.search.vocabulary import choose_background
from wordregions.experiment.jobs import job
from wordregions.files import write_json

with job(snakemake) as (inputs, outputs, params):
    write_json(outputs[0], choose_background(map(pd.read_parquet, inputs), **params.options))
