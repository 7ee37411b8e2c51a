from wordregions.experiment.jobs import job
from wordregions.experiment.report.provenance import publish

with job(snakemake) as (inputs, outputs, params):
    publish(inputs, params.results, params.reference)
