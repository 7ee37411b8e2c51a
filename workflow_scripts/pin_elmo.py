from wordregions.encoders import EncoderSettings
from wordregions.encoders.elmo import pin_elmo
from wordregions.encoders.models import write_settings
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    write_settings(outputs[0], pin_elmo(EncoderSettings(**params.encoder)))
