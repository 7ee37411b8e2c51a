import numpy as np

from wordregions.corpus.occurrences import find_occurrences
from wordregions.experiment.jobs import job
from wordregions.files import atomic, read_json

with job(snakemake) as (inputs, outputs, params):
    words, part = read_json(inputs.words), int(snakemake.wildcards.part)
    found, counts = find_occurrences(
        inputs.sentences, words, params.cap, params.language, part, params.distinct
    )
    with atomic(outputs[0]) as draft:
        np.savez(draft, found=found, counts=counts)
