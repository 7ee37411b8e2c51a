"""The words that `--top` chooses, against the gold parts of speech of treebanks."""

import gzip
from collections import Counter, defaultdict

import pandas as pd
import pytest
import stopwordsiso

from wordregions.corpus.search.vocabulary import content_words, count_words, top_words
from wordregions.corpus.text.function_words import corrections, stop_words
from wordregions.spelling import fold

CONTENT = {"NOUN", "VERB", "ADJ"}
FUNCTION = {"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"}
TREEBANKS = {"de": "de_pud-ud-test", "en": "en_pud-ud-test", "ja": "ja_gsd-ud-dev", "ru": "ru_pud-ud-test"}
# Tagged as content words, but left out: quantifiers, ordinals, modals, abbreviations, and in Japanese
# light verbs, formal nouns and affixes.
PASSED_OVER = {
    "de": "erste ersten mal weitere eigene eigenen",
    "en": "more first many other such last own several much due further least next same",
    "ja": "いる い ある こと なっ いう お ため あっ あり なる もの おり よる さん つい つ なり "
    "き とも よっ いい たち ら",
    "ru": "может могут можно должны нет э г другие других другой многие раз лучше миллионов",
}
KEPT = {"de": "of the", "en": "like", "ja": "的 一方", "ru": ""}


def counts_of(sentences, language, folder):
    pd.DataFrame({"order": 0, "text": sentences}).to_parquet(folder / "a.parquet")
    return [count_words(folder / "a.parquet", language)]


def mistakes(path, language, folder):
    """The content words that the top 100 pass over, and the function words among them."""
    conllu = pytest.importorskip("conllu")
    treebank, tags = conllu.parse(gzip.decompress(path.read_bytes()).decode()), defaultdict(Counter)
    for token in (token for sentence in treebank for token in sentence):
        tags[fold(token["form"])][token["upos"]] += 1
    gold = {word: each.most_common(1)[0][0] for word, each in tags.items()}
    counts = counts_of([sentence.metadata["text"] for sentence in treebank], language, folder)
    top, ranked = top_words(counts, 100, language), list(content_words(counts, language, 0).index)
    passed_over = [word for word in ranked[: ranked.index(top[-1])] if word not in top]
    lost = [word for word in passed_over if gold.get(word) in CONTENT]
    return lost, [word for word in top if gold.get(word) in FUNCTION]


@pytest.mark.parametrize("language", TREEBANKS)
def test_the_top_words_are_the_commonest_content_words(shared_data, tmp_path, language):
    if language == "ja":
        pytest.importorskip("fugashi")
    lost, kept = mistakes(shared_data / f"corpora/{TREEBANKS[language]}.conllu.gz", language, tmp_path)
    assert set(lost) <= set(PASSED_OVER[language].split())
    assert set(kept) <= set(KEPT[language].split())


@pytest.mark.parametrize(
    ("language", "text", "content"),
    [
        ("de", "Die Zeit ist aus, daß wir ein Jahr außer uns sind.", "zeit jahr"),
        ("fr", "Lorsqu'il était là, l'état avait de la force.", "état force"),
        ("es", "El tiempo de los que están en el trabajo.", "tiempo trabajo"),
        ("el", "Αυτός είναι ο δρόμος της πόλης, όπως δεν ήταν για τους άλλους.", "δρόμος πόλης"),
        ("ro", "Timp și apă pentru aceștia.", "apă timp"),
        ("nb", "Det er ikke tid til arbeid.", "tid arbeid"),
    ],
)
def test_common_nouns_stay_and_function_words_go(tmp_path, language, text, content):
    counts = counts_of([text.lower()], language, tmp_path)
    assert set(top_words(counts, 100, language)) == set(map(fold, content.split()))


@pytest.mark.parametrize("language", sorted(set(corrections()) - {"en"}))
def test_each_correction_still_corrects_the_list(language):
    listed, changes = stopwordsiso.stopwords(language), corrections()[language]
    content, function = (set(changes.get(key, "").split()) for key in ("content", "function"))
    assert content <= listed and not function & listed
    assert not set(map(fold, content)) & stop_words(language)
