from wordregions.experiment.jobs import job
from wordregions.experiment.systems.opening import open_systems
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics
from wordregions.experiment.tasks.ranking import evaluate_ranking, read_sets

with job(snakemake) as (inputs, outputs, params):
    pairs, systems = read_sets(params.files), open_systems("similarity", inputs, params.systems)
    rows = evaluate_ranking(
        "similarity", pairs, systems, systems.similarity(pairs), Bootstrap(**params.bootstrap)
    )
    write_metrics(outputs[0], rows)
