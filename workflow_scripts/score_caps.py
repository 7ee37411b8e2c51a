from wordregions.experiment.jobs import job
from wordregions.experiment.systems.paper import fixed_systems
from wordregions.experiment.tasks.diagnostics import score_caps
from wordregions.experiment.tasks.metrics import Bootstrap
from wordregions.files import write_csv

with job(snakemake) as (inputs, outputs, params):
    systems, bootstrap = fixed_systems(params.name, params.settings), Bootstrap(**params.bootstrap)
    write_csv(outputs[0], score_caps(params.files, systems, params.caps, inputs.groups, bootstrap))
