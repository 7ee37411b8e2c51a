from wordregions.experiment.jobs import job
from wordregions.experiment.vector_sets import cluster_group
from wordregions.induction.clusterers import Setting

with job(snakemake) as (inputs, outputs, params):
    settings = [Setting(**fields) for fields in params.settings]
    cluster_group(inputs[0], settings, params.seed, outputs[0], params.device)
