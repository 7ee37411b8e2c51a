from wordregions.data.benchmarks import collect_words
from wordregions.files import write_json
from wordregions.jobs import job

outputs, params = snakemake.output, snakemake.params

with job(snakemake.log[0]):
    write_json(outputs[0], collect_words(**params.words))
