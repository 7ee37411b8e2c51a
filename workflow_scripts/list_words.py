import pandas as pd

from wordregions.corpus.search.lemma_counts import count_lemmas
from wordregions.corpus.search.vocabulary import top_words
from wordregions.corpus.search.word_lists import read_entries
from wordregions.experiment.data.benchmarks import collect_words
from wordregions.experiment.jobs import job
from wordregions.files import write_json
from wordregions.queries import Matching

with job(snakemake) as (inputs, outputs, params):
    options = params.options
    matching, language = Matching(**options["matching"]), options["language"]
    listed = [word for path in options["lists"] for word in read_entries(path, options["encoding"])]
    words = {matching.entry(word, language) for word in options["extra"] + listed}
    words, top = words.union(collect_words(params.benchmarks)), set()
    if options["top"]:
        lemma_counts = [count_lemmas(path, language) for path in inputs.sentences]
        top = set(top_words(lemma_counts or map(pd.read_parquet, inputs.counts), options["top"], language))
    write_json(outputs[0], sorted(words | top))
    write_json(outputs.top, sorted(top - words))
