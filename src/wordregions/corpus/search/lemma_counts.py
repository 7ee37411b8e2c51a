"""Count a corpus's lemmas."""

import json
from collections import Counter

import pandas as pd

from wordregions.corpus.documents import Token
from wordregions.corpus.lemmas.lemmatisers import lemmatiser_for
from wordregions.corpus.lemmas.respelling import respelt
from wordregions.corpus.sentences import SentenceFile, count_sentences, read_sentences
from wordregions.corpus.text.segmenters import tokens
from wordregions.progress import progress
from wordregions.spelling import fold


def count_lemmas(sentences: SentenceFile, language: str = "en") -> pd.DataFrame:
    """As `count_words`. The corpus's own lemmas count, and otherwise each form's lemma out of context."""
    forms, own = Counter[str](), Counter[str]()
    batches = read_sentences(sentences, "text", "tokens")
    for batch in progress(batches, "Counting lemmas", count_sentences([sentences]), len):
        for text, annotation in zip(*batch.to_pydict().values(), strict=True):
            lemmas = [lemma for each in json.loads(annotation or "[]") if (lemma := Token(*each).lemma)]
            own.update(lemmas)
            forms.update(() if lemmas else tokens(text, language))
    rows = [(fold(lemma, language), n, n * lemma[0].isupper()) for lemma, n in own.items() if lemma.isalpha()]
    for form, n in forms.items():
        if form[0].isalpha():
            lemma = lemmatiser_for(language).reading(respelt(form, language)).lemma
            rows.append((fold(lemma, language), n, n * form[0].isupper()))
    return pd.DataFrame(rows, columns=["word", "count", "capitalised"]).groupby("word", as_index=False).sum()
