from wordregions.encoders.models import read_settings
from wordregions.encoders.source import VectorSource
from wordregions.experiment.jobs import job
from wordregions.experiment.training.lens import train_lens, training_rows
from wordregions.experiment.training.princeton import read_tagged
from wordregions.experiment.training.scored import scored_words

with job(snakemake) as (inputs, outputs, params):
    source = VectorSource(read_settings(inputs.encoder), params.store, params.device, snakemake.threads)
    rows = training_rows(read_tagged(params.nltk_data), scored_words(params.scored, inputs.wic))
    train_lens(rows, source, params.seed).save(outputs[0], source.settings)
