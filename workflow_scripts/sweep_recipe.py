import pandas as pd

from wordregions.experiment.encoded import Encoded
from wordregions.experiment.jobs import job
from wordregions.experiment.sweeps.recipe import score_regions
from wordregions.files import write_parquet
from wordregions.induction.recipe import Recipe

with job(snakemake) as (inputs, outputs, params):
    recipe, development = Recipe(**params.model["recipe"] | params.space), pd.read_parquet(inputs.development)
    scores = score_regions(recipe, params.candidates["merge"], Encoded(inputs, params.model), development)
    write_parquet(outputs[0], scores)
