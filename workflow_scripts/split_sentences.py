from wordregions.corpus.reading import read_files
from wordregions.corpus.sentences import write_sentences
from wordregions.corpus.tally import Tally
from wordregions.experiment.jobs import job
from wordregions.files import atomic, read_json

with job(snakemake) as (inputs, outputs, params):
    highest, tally = read_json(inputs.sample)["highest"], Tally()
    documents = read_files(params.names, tally=tally, **params.reading)
    with atomic(outputs[0]) as draft:
        write_sentences(
            (each for each in documents if each.order <= highest), draft, **params.splitting, tally=tally
        )
    tally.report()
