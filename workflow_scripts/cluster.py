from wordregions.clustering import Setting
from wordregions.jobs import job
from wordregions.regions.vector_sets import cluster_group

inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params

with job(snakemake.log[0]):
    cluster_group(inputs[0], [Setting(**fields) for fields in params.settings], params.seed, outputs[0])
