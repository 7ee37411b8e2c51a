import pandas as pd

from wordregions.experiment.jobs import by_stem, job
from wordregions.experiment.report.agreement_tables import AgreementTables
from wordregions.experiment.report.provenance import describe_software
from wordregions.experiment.report.render import write_table
from wordregions.files import read_json, write_json

with job(snakemake) as (inputs, outputs, params):
    encoders = dict(zip(params.trials, map(read_json, inputs.encoders), strict=True))
    tables = AgreementTables(pd.read_csv(inputs.metrics), encoders)
    for name, paths in by_stem(outputs.tables).items():
        write_table(getattr(tables, name)(), paths)
    write_json(
        outputs.provenance, {**params.settings, "encoders": encoders, **describe_software(params.files)}
    )
