from wordregions.experiment.encoded import Encoded
from wordregions.experiment.jobs import job
from wordregions.experiment.vector_sets import gather_vectors

with job(snakemake) as (inputs, outputs, params):
    encoded = Encoded(inputs, {"store": params.store}, params.options["layer"])
    gather_vectors(encoded, int(snakemake.wildcards.group), params.options["groups"], outputs[0])
