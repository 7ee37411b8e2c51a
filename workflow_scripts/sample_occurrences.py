from wordregions.corpus.search.sampling import caps_of
from wordregions.experiment.jobs import job
from wordregions.experiment.sampling import sample_occurrences
from wordregions.files import read_json, write_json
from wordregions.induction.samples import MOST_UNSAMPLED

with job(snakemake) as (inputs, outputs, params):
    words = read_json(inputs.words)
    caps = caps_of(words, others=set(read_json(inputs.top) if inputs.get("top") else ()), **params.caps)
    sizes = sample_occurrences(
        inputs.found, inputs.sentences, words, caps, outputs.shards, outputs.vocabulary, **params.sampling
    )
    write_json(
        outputs.common, [word for word, size in zip(words, sizes, strict=True) if size > MOST_UNSAMPLED]
    )
