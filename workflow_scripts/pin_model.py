from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import pin_model, write_settings
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    write_settings(outputs[0], pin_model(EncoderSettings(**params.encoder)))
