from wordregions.experiment.data.benchmarks import occurrences_of, read_contexts
from wordregions.experiment.encoded import Encoded
from wordregions.experiment.jobs import job
from wordregions.experiment.systems.opening import open_systems
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics
from wordregions.experiment.tasks.ranking import evaluate_ranking

with job(snakemake) as (inputs, outputs, params):
    pairs = read_contexts(inputs.files[0]).assign(dataset=snakemake.wildcards.context)
    vectors = Encoded(inputs, {"store": params.store}, params.layer).vectors(occurrences_of(pairs))
    systems, bootstrap = open_systems("context", inputs, params.systems), Bootstrap(**params.bootstrap)
    write_metrics(
        outputs[0], evaluate_ranking("context", pairs, systems, systems.context(pairs, vectors), bootstrap)
    )
