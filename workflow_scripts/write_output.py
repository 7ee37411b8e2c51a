from wordregions.building.annotating.jobs import gather
from wordregions.building.annotating.task import Task
from wordregions.experiment.jobs import job
from wordregions.model.storage.reading import load

with job(snakemake) as (inputs, outputs, params):
    model, task = load("model"), Task.load("task.json")
    gather(model, task, inputs.sentences, inputs.usages, inputs.labels, outputs.file, outputs.counts)
