from wordregions.experiment.jobs import job
from wordregions.experiment.systems.opening import open_systems
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics
from wordregions.experiment.tasks.relations import evaluate_relations

with job(snakemake) as (inputs, outputs, params):
    systems, bootstrap = open_systems("relations", inputs, params.systems), Bootstrap(**params.bootstrap)
    rows = evaluate_relations(snakemake.wildcards.relation, inputs.files, systems, params.options, bootstrap)
    write_metrics(outputs[0], rows)
