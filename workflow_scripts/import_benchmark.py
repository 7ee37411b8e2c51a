from wordregions.experiment.data.own import import_benchmark
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    import_benchmark(files=list(inputs), split=snakemake.wildcards.split, out=outputs[0], **params.options)
