from wordregions.config import validate
from wordregions.experiment.data.fetch import fetch
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    # The mirror is no parameter of the rule: the hash decides the content, so a new mirror reruns nothing.
    fetch(snakemake.wildcards.name, outputs[0], validate(snakemake.config).mirror)
