from wordregions.experiment.encoded import Encoded
from wordregions.experiment.jobs import job
from wordregions.files import read_json, write_json

with job(snakemake) as (inputs, outputs, params):
    words = read_json(inputs.common)[int(snakemake.wildcards.group) :: params.groups]
    if words:  # the senses are thrown away, and the rule `regions` finds them again in the stored vectors
        encoded = Encoded(inputs, params.model | {"threads": snakemake.threads})
        encoded.model(space=encoded.background_usages()).fit(encoded.usages(words))
    write_json(outputs[0], words)
