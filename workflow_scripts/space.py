from wordregions.experiment.encoded import Encoded
from wordregions.experiment.jobs import job
from wordregions.experiment.spaces import write_space

with job(snakemake) as (inputs, outputs, params):
    write_space(Encoded(inputs, params.model), inputs.treebanks, outputs[0])
