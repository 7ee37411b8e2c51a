import pandas as pd

from wordregions.experiment.encoded import Encoded
from wordregions.experiment.jobs import job
from wordregions.experiment.sweeps.recipe import choose_recipe
from wordregions.files import write_csv, write_json

with job(snakemake) as (inputs, outputs, params):
    scores, development = pd.concat(map(pd.read_parquet, inputs.scores)), pd.read_parquet(inputs.development)
    recipe, scores = choose_recipe(scores, params.candidates, Encoded(inputs, params.model), development)
    write_csv(outputs.scores, scores)
    write_json(outputs.choice, recipe)
