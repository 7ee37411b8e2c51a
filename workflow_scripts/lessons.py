import pandas as pd

from wordregions.experiment.data.sources import archive_files
from wordregions.experiment.jobs import job
from wordregions.experiment.training.am2ico import read_translations
from wordregions.experiment.training.lessons import sense_lessons, translation_lessons
from wordregions.experiment.training.noad import read_map, read_masc
from wordregions.experiment.training.princeton import read_tagged
from wordregions.experiment.training.scored import scored_words
from wordregions.files import write_parquet

with job(snakemake) as (inputs, outputs, params):
    scored, noad = scored_words(params.scored, inputs.wic), archive_files(inputs.noad)
    tagged = pd.concat([read_tagged(params.nltk_data), read_masc(noad)], ignore_index=True)
    senses = sense_lessons(tagged, read_map(noad), scored)
    translations = translation_lessons(read_translations(archive_files(inputs.am2ico)), scored)
    write_parquet(outputs[0], pd.concat([senses, translations], ignore_index=True))
