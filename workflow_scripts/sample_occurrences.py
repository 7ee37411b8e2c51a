from wordregions.experiment.jobs import job
from wordregions.experiment.sampling import sample_occurrences
from wordregions.files import read_json

with job(snakemake) as (inputs, outputs, params):
    words, cap, distinct = read_json(inputs.words), params.options["cap"], params.options["distinct"]
    sample_occurrences(
        inputs.found, inputs.sentences, words, cap, outputs.shards, outputs.vocabulary, distinct
    )
