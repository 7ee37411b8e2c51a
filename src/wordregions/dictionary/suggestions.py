"""Suggest a dictionary's definitions for senses that were found without it."""

import numpy as np
import pandas as pd

from wordregions.induction.assignment import suggested
from wordregions.inventory.inventory import Inventory
from wordregions.model.completing import with_vectors
from wordregions.model.lexicon import Lexicon
from wordregions.model.listing import listings_of

_COLUMNS = ["sense", "key", "definition", "pos", "share"]


def suggestions(lexicon: Lexicon, word: str, dictionary: Inventory) -> pd.DataFrame:
    """As `SenseModel.suggestions`."""
    method, own = lexicon.method, lexicon[lexicon.regions.headword(word)]
    listing = listings_of([own.word], dictionary, method).get(own.word)
    if not (listing and listing.evidence and len(own.usages)):
        return pd.DataFrame([], columns=_COLUMNS)
    encoded, rows = (own if own.has_vectors else with_vectors(own, lexicon)).encoded, []
    signatures = method.sign(encoded.vectors, method.project(encoded.vectors), encoded.substitutes)
    for sense in lexicon.regions.ids(word):
        members = signatures[own.labels[encoded.rows] == sense]
        for place, share in suggested(members, listing.evidence).items():
            if (listed := listing.senses[place]).definition:
                rows.append((sense, listed.key, listed.definition, listed.pos or None, share))
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"share": np.float64})
