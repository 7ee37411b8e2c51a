from wordregions.encoders.models import has_mask_token, read_settings
from wordregions.experiment.data.sense_sets import read_wic
from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.wic import wic_views
from wordregions.files import write_parquet

with job(snakemake) as (inputs, outputs, params):
    rows = wic_views(read_wic(inputs.files[0]), has_mask_token(read_settings(inputs.encoder)))
    write_parquet(outputs[0], rows)
