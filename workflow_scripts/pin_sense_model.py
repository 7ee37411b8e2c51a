from wordregions.encoders.adapters import with_adapter
from wordregions.encoders.models import choose_encoder, write_settings
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    write_settings(outputs[0], with_adapter(choose_encoder(**params.encoder)))
