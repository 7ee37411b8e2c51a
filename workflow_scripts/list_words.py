import pandas as pd

from wordregions.corpus.vocabulary import top_words
from wordregions.corpus.word_lists import read_word_list
from wordregions.experiment.data.benchmarks import collect_words
from wordregions.experiment.jobs import job
from wordregions.files import write_json

with job(snakemake) as (inputs, outputs, params):
    options = params.options
    words = [word for path in options["lists"] for word in read_word_list(path, options["encoding"])]
    if options["top"]:
        words += top_words(map(pd.read_parquet, inputs.counts), options["top"], options["language"])
    write_json(outputs[0], collect_words(params.benchmarks, options["extra"] + words))
