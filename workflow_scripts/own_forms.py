from wordregions.encoders.models import read_settings
from wordregions.experiment.jobs import job
from wordregions.experiment.training.own_forms import find_own_forms
from wordregions.files import atomic

with job(snakemake) as (inputs, outputs, params), atomic(outputs[0]) as draft:
    entries = find_own_forms(read_settings(inputs.encoder), params.language)
    draft.write_text("".join(f"{each}\n" for each in entries), encoding="utf-8")
