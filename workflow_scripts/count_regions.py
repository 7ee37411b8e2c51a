from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.diagnostics import count_regions
from wordregions.files import read_json, write_csv
from wordregions.induction.clusterers import Setting

with job(snakemake) as (inputs, outputs, params):
    by_task = [*params.fixed.values(), *read_json(inputs.choice).values()]
    settings = [Setting(**fields) for task in by_task for fields in task]
    write_csv(outputs[0], count_regions(inputs.groups, inputs.labels, settings))
