from wordregions.experiment.jobs import job
from wordregions.experiment.shards import encode_shard
from wordregions.files import read_json

with job(snakemake) as (inputs, outputs, params):
    encode_shard(
        inputs.occurrences,
        inputs.encoder,
        params.store,
        outputs[0],
        params.device,
        snakemake.threads,
        params.plain_forms_in,
        [word for path in inputs.get("common", []) for word in read_json(path)],
    )
