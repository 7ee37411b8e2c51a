from wordregions.corpus.sentences import read_files, write_sentences
from wordregions.experiment.jobs import job
from wordregions.files import atomic, read_json

with job(snakemake) as (inputs, outputs, params):
    highest = read_json(inputs.sample)["highest"]
    sampled = (each for each in read_files(params.names, **params.reading) if each.order <= highest)
    with atomic(outputs[0]) as draft:
        write_sentences(sampled, draft, **params.splitting)
