"""The sentences that the encoders are timed on, and a BERT that needs no download."""

import random
import re

from wordregions.encoders import Occurrence

TARGETS = 2  # a sentence, about as many as in configs/paper.yaml
MADE_UP = ["".join(random.Random(n).choices("abcdefghijklmnopqrstuvwxyz", k=6)) for n in range(20_000)]


def wikipedia_sentences():
    from wordregions.corpus.formats.readers import read_documents
    from wordregions.corpus.paths import SAMPLE, gensim_file
    from wordregions.corpus.text.splitting import split_sentences

    articles = read_documents(gensim_file(SAMPLE))
    return sorted({text for article in articles for text, _ in split_sentences(article, min_words=4)})


def occurrences_for(count, made_up):
    """`TARGETS` random words in each of `count` sentences, and where those come from."""
    rng = random.Random(0)
    if made_up:
        sentences = [" ".join(rng.choices(MADE_UP, k=rng.randint(8, 50))) for _ in range(count)]
    else:
        sentences = wikipedia_sentences()
    words = {text: list(re.finditer(r"\b[a-z]+\b", text)) for text in sentences if len(text) < 1000}
    chosen = rng.sample([text for text in words if len(words[text]) >= TARGETS], count)
    found = [Occurrence(text, *word.span()) for text in chosen for word in rng.sample(words[text], TARGETS)]
    source = "made-up sentences" if made_up else "random sentences of gensim's Wikipedia sample"
    return found, f"{count:,} {source}, {TARGETS} words in each"


def write_random_bert(folder):
    import transformers

    transformers.set_seed(0)
    vocabulary = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", *MADE_UP])
    transformers.BertTokenizer({word: n for n, word in enumerate(vocabulary)}).save_pretrained(folder)
    transformers.BertModel(transformers.BertConfig()).save_pretrained(folder)
    return str(folder)
