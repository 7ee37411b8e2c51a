"""Search treebanks' raw text for their content words' lemmas, and score that against their annotation."""

import argparse
import gzip
import logging
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import conllu
from common import publish

from wordregions import find
from wordregions.corpus.lemmas import lemmatisers
from wordregions.spelling import fold

TREEBANKS = {"English": "en", "German": "de", "Russian": "ru"}
CONTENT = ("NOUN", "VERB", "ADJ", "ADV")


def read_gold(path):
    """The sentences' texts, and (sentence, offset, lemma, tag) for each word that stands in its text."""
    texts, words = [], []
    with gzip.open(path, "rt", encoding="utf-8") as stream:
        for number, sentence in enumerate(conllu.parse_incr(stream)):
            text, cursor, contracted = sentence.metadata["text"], 0, ()
            texts.append(text)
            for token in sentence:
                if isinstance(token["id"], tuple) and token["id"][1] == ".":
                    continue
                if token["id"] not in contracted:  # the words of a contraction share its place
                    start = text.index(token["form"], cursor)
                    cursor = start + len(token["form"])
                if isinstance(token["id"], tuple):
                    contracted = range(token["id"][0], token["id"][2] + 1)
                else:
                    words.append((number, start, fold(token["lemma"]).replace("ё", "е"), token["upos"]))
    return texts, words


def score(texts, words, language, lemmas, tagged=False):
    """Precision and recall over all the usages of the lemmas that are mostly content words."""
    content = [(lemma, tag) for *_, lemma, tag in words if tag in CONTENT and lemma.isalpha()]
    balance = Counter(lemma for lemma, _ in content)
    balance.subtract(lemma for *_, lemma, tag in words if tag not in CONTENT)

    def name(lemma, tag):
        return f"{lemma}/{tag}" if tagged else lemma

    asked = {name(lemma, tag) for lemma, tag in content if balance[lemma] > 0}
    gold = {(number, start, name(*word)) for number, start, *word in words if name(*word) in asked}
    usages = find(texts, asked, language, lemmas, progress=False).to_frame()
    found = set(zip(usages["document"], usages["offset"], usages["word"], strict=True))
    right = len(found & gold)
    return {
        "Usages": f"{len(gold):,}",
        "Precision": f"{right / len(found):.3f}",
        "Recall": f"{right / len(gold):.3f}",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a data_dir with the folder `corpora`")
    data, rows = parser.parse_args().data, []
    logging.getLogger("wordregions").setLevel(logging.ERROR)
    for label, language in TREEBANKS.items():
        gold = *read_gold(data / "corpora" / f"{language}_pud-ud-test.conllu.gz"), language
        results = {"Forms, without --lemmas": score(*gold, lemmas=False)}
        with patch.object(lemmatisers, "_best_installed", lemmatisers.Dictionary):
            results["--lemmas, without the extra"] = score(*gold, lemmas=True)
        results["--lemmas"] = score(*gold, lemmas=True)
        results["lemma/TAG"] = score(*gold, lemmas=True, tagged=True)
        rows += [{"Language": label, "Search": search} | result for search, result in results.items()]
    notes = [
        "The raw text of the 1,000 sentences of each Parallel Universal Dependencies treebank, "
        "searched with find for every lemma that the treebank mostly tags as a content word.",
        "A usage is right if the treebank has that lemma, in any letter case, at that place. "
        "The lemmatisers were chosen after a look at every second sentence.",
    ]
    publish("lemmas", "Lemmas in raw text", rows, notes, text_columns=2)


if __name__ == "__main__":
    main()
