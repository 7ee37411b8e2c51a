from wordregions.config.catalog import SENSE_SETS
from wordregions.encoders.models import read_settings
from wordregions.experiment.data.inventories import read_with_sense_keys, rows_and_pool
from wordregions.experiment.jobs import job
from wordregions.experiment.tasks.inventory import score_examples, score_wordnet
from wordregions.experiment.tasks.metrics import Bootstrap, write_metrics

with job(snakemake) as (inputs, outputs, params):
    name, files, bootstrap = (
        snakemake.wildcards.inventory_set,
        [inputs.archive],
        Bootstrap(**params.bootstrap),
    )
    shared = {**params.model, "encoder": read_settings(inputs.encoder), "threads": snakemake.threads}
    shared["language"] = SENSE_SETS[name].language
    if inputs.wordnet:
        metrics = score_wordnet(name, read_with_sense_keys(name, files, params.most_words), shared, bootstrap)
    else:
        metrics = score_examples(name, *rows_and_pool(name, files), shared, bootstrap)
    write_metrics(outputs[0], metrics)
