from wordregions.encoders import EncoderSettings
from wordregions.encoders.adapters import with_adapter
from wordregions.encoders.models import pin_model, write_settings
from wordregions.encoders.small import small_encoder_for
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    pinned = pin_model(EncoderSettings(**params.encoder))
    if params.small_in and (small := small_encoder_for(pinned, params.small_in)):
        pin_model(small)  # here, as compute nodes may have no network
    write_settings(outputs[0], with_adapter(pinned) if params.adapters else pinned)
