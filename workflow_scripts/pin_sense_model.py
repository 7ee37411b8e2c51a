from wordregions.encoders.adapters import with_adapter
from wordregions.encoders.models import choose_encoder, write_settings
from wordregions.encoders.small import fetch_small_encoder
from wordregions.experiment.jobs import job

with job(snakemake) as (inputs, outputs, params):
    encoder = with_adapter(choose_encoder(**params.encoder))
    fetch_small_encoder(encoder, params.encoder["language"])
    write_settings(outputs[0], encoder)
