from wordregions.encoders.models import read_settings
from wordregions.experiment.data.labelled_sets import read_labelled
from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics
from wordregions.experiment.tasks.trials import Trial

with job(snakemake) as (inputs, outputs, params):
    name, _, other_encoder = snakemake.wildcards.trial.partition("@")
    shared = {**params.model, "encoder": read_settings(inputs.encoder), "threads": snakemake.threads}
    trial = Trial(name, read_labelled(name, inputs.files), shared, Bootstrap(**params.bootstrap))
    metrics = trial.of_encoder(other_encoder) if other_encoder else trial.of_all(**params.options)
    write_metrics(outputs[0], metrics)
