import pandas as pd

from wordregions.encoders import Occurrence
from wordregions.encoders.models import read_settings
from wordregions.experiment.jobs import job
from wordregions.files import read_json, write_parquet
from wordregions.induction.samples import probes, templates_for

with job(snakemake) as (inputs, outputs, params):
    templates = templates_for(read_settings(inputs.encoder), "", params.templates)
    words = sorted({word for path in inputs.words for word in read_json(path)})
    for index, path in enumerate(outputs):
        rows = [each for word in words[index :: len(outputs)] for each in probes(word, templates)]
        write_parquet(path, pd.DataFrame(rows, columns=Occurrence._fields))
