from wordregions.experiment.data.benchmarks import occurrences_of, read_contexts
from wordregions.experiment.jobs import job
from wordregions.files import write_parquet

with job(snakemake) as (inputs, outputs, params):
    write_parquet(outputs[0], occurrences_of(read_contexts(inputs[0])))
