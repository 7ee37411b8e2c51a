import numpy as np

from wordregions.corpus.order import sample_documents
from wordregions.experiment.jobs import job
from wordregions.files import write_json

with job(snakemake) as (inputs, outputs, params):
    write_json(outputs[0], sample_documents(np.concatenate(list(map(np.load, inputs))), params.articles))
