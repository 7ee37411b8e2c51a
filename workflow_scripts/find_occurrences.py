import json

import numpy as np

from wordregions.corpus.search.census import Census
from wordregions.corpus.search.occurrences import Finder
from wordregions.corpus.search.sampling import caps_of
from wordregions.experiment.jobs import job
from wordregions.files import atomic, read_json
from wordregions.queries import Matching

with job(snakemake) as (inputs, outputs, params):
    search, census = params.search, Census()
    words, sampling = read_json(inputs.words), params.sampling
    finder = Finder(
        words,
        params.language,
        Matching(**search["matching"]),
        search["balance"],
        census if search["census"] else None,
        over_time=sampling["over_time"],
    )
    caps = caps_of(words, others=set(read_json(inputs.top) if inputs.get("top") else ()), **params.caps)
    found = finder.first(inputs.sentences, caps, sampling["distinct"], int(snakemake.wildcards.part))
    with atomic(outputs[0]) as draft:
        notes = {"census": census.rows(), "forms": list(finder.written.items())}
        as_bytes = {name: json.dumps(rows).encode() for name, rows in notes.items()}
        np.savez(draft, found=found, counts=finder.counts, **as_bytes)
