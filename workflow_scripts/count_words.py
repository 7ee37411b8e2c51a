from wordregions.corpus.search.vocabulary import count_words
from wordregions.experiment.jobs import job
from wordregions.files import write_parquet

with job(snakemake) as (inputs, outputs, params):
    write_parquet(outputs[0], count_words(inputs[0], params.language))
