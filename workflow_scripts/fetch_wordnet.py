from wordregions.experiment.jobs import job
from wordregions.files import write_text
from wordregions.inventory.wordnet import fetch

with job(snakemake) as (inputs, outputs, params):
    write_text(outputs[0], f"{fetch()}\n")
