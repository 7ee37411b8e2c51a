import json

import numpy as np

from wordregions.corpus.search.census import Census
from wordregions.corpus.search.corpus import find_field
from wordregions.experiment.jobs import job
from wordregions.files import write_json

with job(snakemake) as (inputs, outputs, params):
    census = Census.of_parts(json.loads(np.load(path)["census"].item()) for path in inputs.found)
    balance = params.search["balance"] and find_field(params.search["balance"], inputs.sentences)
    if params.over_time:
        balance = find_field("year", inputs.sentences, is_needed=False)
    forms = [pair for path in inputs.found for pair in json.loads(np.load(path)["forms"].item())]
    write_json(outputs[0], params.search | {"balance": balance, "census": census.rows(), "forms": forms})
