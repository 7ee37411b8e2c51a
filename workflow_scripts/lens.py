from wordregions.encoders.models import read_settings
from wordregions.encoders.source import VectorSource
from wordregions.experiment.data.labelled_sets import read_labelled
from wordregions.experiment.data.princeton import read_tagged
from wordregions.experiment.data.sense_sets import read_wic
from wordregions.experiment.jobs import job
from wordregions.experiment.lens_training import train_lens, training_rows

with job(snakemake) as (inputs, outputs, params):
    scored = {word for name, files in params.scored.items() for word in read_labelled(name, files)["word"]}
    scored |= set(read_wic(inputs.wic, ("dev", "test"))["word1"])
    source = VectorSource(read_settings(inputs.encoder), params.store, params.device, snakemake.threads)
    rows = training_rows(read_tagged(params.nltk_data), scored)
    train_lens(rows, source, params.seed).save(outputs[0], source.settings)
