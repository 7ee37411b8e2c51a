from wordregions.config.catalog import Benchmark
from wordregions.experiment.jobs import job
from wordregions.experiment.sweeps.development import read_development
from wordregions.files import write_parquet

with job(snakemake) as (inputs, outputs, params):
    catalog = {name: Benchmark(*fields) for name, fields in params.catalog.items()}
    write_parquet(outputs[0], read_development(params.files, catalog))
