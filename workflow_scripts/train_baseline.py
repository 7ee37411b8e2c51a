from wordregions.experiment.baselines.static import train_baseline
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    train_baseline(snakemake.wildcards.baseline, inputs[0], params.options, outputs[0], snakemake.threads)
