from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.distances import sweep
from wordregions.files import write_csv
from wordregions.induction.clusterers import Setting

with job(snakemake) as (inputs, outputs, params):
    settings = [Setting(**fields) for fields in params.settings]
    write_csv(outputs[0], sweep(params.files, settings, inputs.groups, params.seed))
