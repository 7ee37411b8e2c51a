import json

import numpy as np

from wordregions.corpus.search.census import Census
from wordregions.corpus.search.occurrences import Finder
from wordregions.experiment.jobs import job
from wordregions.files import atomic, read_json
from wordregions.queries import Matching

with job(snakemake) as (inputs, outputs, params):
    search, census = params.search, Census()
    finder = Finder(
        read_json(inputs.words),
        params.language,
        Matching(**search["matching"]),
        search["balance"],
        census if search["census"] else None,
    )
    found = finder.first(inputs.sentences, params.cap, params.distinct, int(snakemake.wildcards.part))
    with atomic(outputs[0]) as draft:
        notes = {"census": census.rows(), "forms": list(finder.written.items())}
        as_bytes = {name: json.dumps(rows).encode() for name, rows in notes.items()}
        np.savez(draft, found=found, counts=finder.counts, **as_bytes)
