from pathlib import Path

import pandas as pd

from wordregions.files import read_json
from wordregions.jobs import job
from wordregions.report.render import write_table
from wordregions.report.tables import Tables, describe_run
from wordregions.tasks.systems import systems

inputs, params = snakemake.input, snakemake.params

with job(snakemake.log[0]):
    metrics = pd.read_csv(inputs.metrics)
    by_task = {task: systems(task, params.name, params.fixed, inputs.choice) for task in set(metrics["task"])}
    description = describe_run(articles=read_json(inputs.sample)["sampled"], **params.run)
    for name, table in Tables(metrics, params.name, by_task, description).all().items():
        write_table(table, [path for path in snakemake.output if Path(path).stem == name])
