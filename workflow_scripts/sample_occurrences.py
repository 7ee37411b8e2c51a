from wordregions.experiment.jobs import job
from wordregions.experiment.sampling import sample_occurrences
from wordregions.files import read_json

with job(snakemake) as (inputs, outputs, params):
    words = read_json(inputs.words)
    sample_occurrences(
        inputs.found, inputs.sentences, words, params.options["cap"], outputs.shards, outputs.vocabulary
    )
