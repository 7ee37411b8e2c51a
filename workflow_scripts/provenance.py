import yaml

from wordregions.experiment.jobs import job
from wordregions.experiment.report.provenance import describe, summarise_jobs
from wordregions.files import write_csv, write_json, write_text

with job(snakemake) as (inputs, outputs, params):
    write_text(outputs.config, yaml.safe_dump(params.config, sort_keys=False, allow_unicode=True))
    write_csv(outputs.jobs, summarise_jobs(params.records))
    write_json(outputs.provenance, describe(params.files, inputs))
