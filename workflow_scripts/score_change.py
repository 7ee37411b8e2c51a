from wordregions.config.catalog import SENSE_SETS
from wordregions.encoders.models import read_settings
from wordregions.experiment.data.change_sets import read_change_set
from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.change import evaluate_change
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics
from wordregions.model.estimator import SenseModel

with job(snakemake) as (inputs, outputs, params):
    name, encoder = snakemake.wildcards.change_set, read_settings(inputs.encoder)
    options = {**params.model, "threads": snakemake.threads, "progress": False}
    model, rows = SenseModel(encoder, SENSE_SETS[name].language, **options), read_change_set(inputs.archive)
    write_metrics(outputs[0], evaluate_change(name, rows, model, Bootstrap(**params.bootstrap)))
