from wordregions.experiment.jobs import job
from wordregions.experiment.sweeps.settings import score_settings
from wordregions.files import write_parquet
from wordregions.induction.clusterers import Setting

with job(snakemake) as (inputs, outputs, params):
    task, settings = snakemake.wildcards.task, [Setting(**fields) for fields in params.settings]
    scores = score_settings(task, params.files, settings, inputs.groups, inputs.labels, params.options)
    write_parquet(outputs[0], scores)
