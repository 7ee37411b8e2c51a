from functools import partial

import numpy as np

from wordregions.config.catalog import SENSE_SETS
from wordregions.encoders.models import read_settings
from wordregions.experiment.data.labelled_sets import read_labelled
from wordregions.experiment.jobs import job
from wordregions.experiment.systems.inducers import ONE_SENSE, baselines, make_model, ours, usages_of
from wordregions.experiment.tasks import reliability
from wordregions.experiment.tasks.agreement import TASK, evaluate_labels
from wordregions.experiment.tasks.metrics import BEST, Bootstrap, write_metrics

with job(snakemake) as (inputs, outputs, params):
    name, _, other_encoder = snakemake.wildcards.trial.partition("@")
    dataset, options, bootstrap = SENSE_SETS[name], params.options, Bootstrap(**params.bootstrap)
    rows, shared = read_labelled(name, inputs.files), {**params.model, "language": dataset.language}
    shared |= {"encoder": read_settings(inputs.encoder), "threads": snakemake.threads}
    usages, checks = usages_of(rows), []
    if other_encoder:
        labels = {f"{BEST}@{other_encoder}": make_model(shared, {}).fit_predict(usages)}
    else:
        systems = ours(dataset.granularity, options["ablation"], [] if dataset.is_test else options["merge"])
        systems |= baselines(options["name"], options["paper"])
        best = make_model(shared, systems.pop(BEST)).fit(usages)
        labels = {BEST: best.labels_, ONE_SENSE: np.zeros(len(rows), int)}
        labels |= {system: make_model(shared, own).fit_predict(usages) for system, own in systems.items()}
        checks += reliability.score_confidence(rows, best, bootstrap)
        if name.startswith("coarsewsd"):
            for check in (reliability.score_unknown, reliability.score_rare, reliability.score_few):
                checks += check(rows, partial(make_model, shared, {}), bootstrap)
    checked = [score.row(TASK, name, BEST, metric, score.scored) for metric, score in checks]
    write_metrics(outputs[0], evaluate_labels(name, rows, labels, bootstrap) + checked)
