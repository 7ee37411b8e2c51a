import numpy as np

from wordregions.corpus.reading import file_names, read_files
from wordregions.experiment.jobs import job
from wordregions.files import atomic

with job(snakemake) as (inputs, outputs, params):
    documents = read_files(file_names(inputs), **params.reading)
    with atomic(outputs[0]) as draft:
        np.save(draft, np.fromiter((each.order for each in documents), np.uint64))
