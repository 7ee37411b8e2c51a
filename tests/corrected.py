"""A corpus whose senses are known, and all that can be seen of a model."""

import random

import numpy as np
import pandas as pd

from wordregions import find
from wordregions.model.labeller import Labeller

TOPICS = {
    "garden": (
        "The green plant has {} and {} in the garden.",
        "leaves flowers roots seeds stems petals thorns",
    ),
    "power": ("Workers at the power plant burn {} and {} all day.", "coal oil gas wood waste peat diesel"),
    "spy": ("Spies plant {} and {} on their victims.", "bugs drugs papers guns letters bombs clues"),
    "money": ("The bank lends money for {} and {}.", "houses cars farms shops boats schools hotels"),
    "river": ("Along the river bank we saw {} and {}.", "ducks reeds willows frogs otters herons swans"),
}
SIZES = {"garden": 14, "power": 10, "spy": 6, "money": 12, "river": 8}


def lines(sizes=SIZES, skip=0):
    """A larger size gives the same lines and more. With `skip`, they are other ones."""
    rows = []
    for topic, size in sizes.items():
        template, nouns = TOPICS[topic]
        pairs = [(one, other) for one in nouns.split() for other in nouns.split() if one != other]
        random.Random(0).shuffle(pairs)
        rows += [(template.format(*pair), topic) for pair in pairs[skip : skip + size]]
    return pd.DataFrame(rows, columns=["text", "topic"])


def usages(sizes=SIZES, skip=0, words=("plant", "bank")):
    return find(lines(sizes, skip), list(words))


def fit(model, found, *together):
    """With a sense for each topic, except that the topics `together` share one."""
    topics = found.to_frame()["topic"]
    return model.fit(found, labels=pd.factorize(topics.mask(topics.isin(together), "together"))[0])


def listed(*topics):
    """An inventory's frame with three examples of each topic, which `lines` does not give."""
    examples = lines(dict.fromkeys(topics, 3), skip=39).rename(columns={"text": "example", "topic": "sense"})
    return examples.assign(word=np.where(examples["sense"].isin(["money", "river"]), "bank", "plant"))


def tagged(model, found):
    """The full encoder's labels, also for the model's own lines, which `predict` would look up."""
    return Labeller(model._lexicon)._tag(found)[0]["sense"]


def senses_by_topic(model):
    frame = model.usages_.to_frame().assign(sense=model.labels_)
    return {topic: sorted(set(own["sense"])) for topic, own in frame.groupby("topic")}


def state(model):
    lexicon = model._lexicon
    arrays = lexicon.vectors, lexicon.signatures, model.labels_.astype(int), model.confidence_
    return (
        lexicon.table.to_pylist(),
        [np.asarray(each).tobytes() for each in arrays],
        {word: (lexicon.summary(word).unused_id, lexicon.summary(word).moved) for word in lexicon.words},
        model.corrections_,
    )
