"""Encode one shard. The rules that run in AllenNLP's conda environment call this in place of their script."""

import sys
from types import SimpleNamespace

from wordregions.experiment.jobs import job
from wordregions.experiment.shards import encode_shard

occurrences, encoder, store, out, log, threads = sys.argv[1:]
with job(SimpleNamespace(input=[occurrences, encoder], output=[out], log=[log], params=None)):
    encode_shard(occurrences, encoder, store, out, "cpu", int(threads))
