from wordregions.experiment.baselines.text import write_text
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    write_text(inputs, outputs[0], params.language)
