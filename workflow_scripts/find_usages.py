from wordregions.building.annotating.jobs import find_usages, join_parts, plan_shards
from wordregions.building.annotating.task import Task
from wordregions.experiment.jobs import job
from wordregions.files import write_json
from wordregions.model.storage.reading import load

with job(snakemake) as (inputs, outputs, params):
    join_parts(inputs, outputs.sentences)
    sizes = find_usages(load("model"), Task.load("task.json"), outputs.sentences, outputs.usages)
    write_json(outputs.plan, plan_shards(sizes, params.shard_usages))
