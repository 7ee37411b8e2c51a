from pathlib import Path

import numpy as np

from wordregions.experiment.encoded import Encoded
from wordregions.experiment.jobs import job
from wordregions.experiment.vector_sets import read_vector_sets
from wordregions.files import read_json
from wordregions.induction.clusterers import Setting
from wordregions.model.storage.writing import write

with job(snakemake) as (inputs, outputs, params):
    options, choice = params.options, read_json(inputs.choice[0]) if inputs.choice else {}
    encoded = Encoded(inputs, params.model | {"threads": snakemake.threads}, options["layer"])
    usages, labels = encoded.usages(as_sampled=bool(choice)), None
    if options["method"] == "best":
        recipe = params.model["recipe"] | choice | options["changes"]
        model = encoded.model(recipe=recipe, space=encoded.background_usages())
    else:  # the rule `cluster` has labelled the usages already
        [setting] = [Setting(**each) for each in choice["similarity"] if each["method"] == options["method"]]
        model = encoded.model(clusterer=setting, space="raw")
        sets = read_vector_sets(inputs.groups, usages.rows, inputs.labels, [setting])
        by_word = {each.word: each.labels[setting] for each in sets}
        labels = np.concatenate([by_word[word] for word in usages.rows])
    # A benchmark needs an answer for every word.
    model.fit(usages, labels=labels, absent=encoded.absent() if choice else [])
    write(model._lexicon, Path(outputs[0]).parent, in_parts=False)
