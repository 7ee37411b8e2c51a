import pandas as pd

from wordregions.encoders.models import count_pieces, read_settings
from wordregions.experiment.jobs import job
from wordregions.files import write_parquet

with job(snakemake) as (inputs, outputs, params):
    words = pd.read_parquet(inputs.counts)
    words["pieces"] = count_pieces(read_settings(inputs.encoder), words["word"].tolist())
    write_parquet(outputs[0], words)
