import pandas as pd

from wordregions.experiment.jobs import job
from wordregions.experiment.report.change_table import change_table
from wordregions.experiment.report.inventory_table import inventory_table
from wordregions.experiment.report.provenance import describe_software
from wordregions.experiment.report.render import write_table
from wordregions.files import read_json, write_json

with job(snakemake) as (inputs, outputs, params):
    make = {"change": change_table, "inventory": inventory_table}[params.table]
    write_table(make(pd.concat(map(pd.read_csv, inputs.metrics))), outputs.tables)
    encoders = dict(zip(params.datasets, map(read_json, inputs.encoders), strict=True))
    record = {**params.settings, "encoders": encoders, **describe_software(params.files)}
    write_json(outputs.provenance, record)
