from wordregions.encoders import EncoderSettings
from wordregions.encoders.adapters import with_adapter
from wordregions.encoders.models import pin_model, write_settings
from wordregions.encoders.small import fetch_small_encoder
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    pinned = pin_model(EncoderSettings(**params.encoder))
    if params.small_in:
        fetch_small_encoder(pinned, params.small_in)
    write_settings(outputs[0], with_adapter(pinned) if params.adapters else pinned)
