from wordregions.experiment.baselines.static import StaticVectors
from wordregions.experiment.data.benchmarks import read_contexts
from wordregions.experiment.jobs import job
from wordregions.experiment.systems.static import StaticSystem
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics
from wordregions.experiment.tasks.ranking import evaluate_ranking, read_sets
from wordregions.experiment.tasks.relations import evaluate_relations

with job(snakemake) as (inputs, outputs, params):
    system = StaticSystem(snakemake.wildcards.baseline, StaticVectors(inputs.model, params.language))
    files, bootstrap = params.files, Bootstrap(**params.bootstrap)
    pairs = read_sets({name: paths[0] for name, paths in files["similarity"].items()})
    rows = list(evaluate_ranking("similarity", pairs, system, system.similarity(pairs), bootstrap))
    for name, paths in files["relations"].items():
        rows += evaluate_relations(name, paths, system, params.options, bootstrap)
    for name, [path] in files["context"].items():
        pairs = read_contexts(path).assign(dataset=name)
        rows += evaluate_ranking("context", pairs, system, system.similarity(pairs), bootstrap)
    write_metrics(outputs[0], rows)
