"""Each shortcut of `find` gives what the plain way gives, on seeded random text."""

import html
import random
import re
import unicodedata
from collections import Counter

import pyarrow as pa
import pytest
import simplemma

from wordregions import find
from wordregions.corpus import sentences
from wordregions.corpus.documents import Document
from wordregions.corpus.lemmas import lemmatisers
from wordregions.corpus.lemmas.morphemes import Morphemes
from wordregions.corpus.lemmas.tag_paths import TagPaths
from wordregions.corpus.order import in_order
from wordregions.corpus.search import by_lemma, corpus, forms
from wordregions.corpus.search.by_lemma import LemmaMatcher
from wordregions.corpus.search.occurrences import Finder
from wordregions.corpus.search.spellings import Spellings
from wordregions.corpus.search.vocabulary import count_words
from wordregions.corpus.text import wiki_markup
from wordregions.corpus.text.segmenters import tokens
from wordregions.corpus.text.splitting import split_sentences
from wordregions.files import hash64
from wordregions.spelling import fold

PROSE = {
    "en": "the The a of on they was is to were bank banks Banks BANK banking banker embankment left leaves "
    "leave Leaving lit light lighting mice mouse ran runs running polar_bears x-rays won't don’t won city "
    "cities better abilities Zorblat 1947 b2 ﬁeld fields ban\u00adk ｂａｎｋ café cafe\u0301 US us C++ & ²",
    "de": "der die Das ein und hat zu wir Haus Häuser Hause Rathaus aßen Essen gegessen essen Straße STRASSE "
    "Straßen schöner schönsten anzufangen angefangen fing Jahr Jahre jahrelang",
    "tr": "İlaç ilaç ILAÇ ılık ILIK Ilık ve bir ışık IŞIK kitap kitaplar",
    "ru": "и в Люди человеком человек шёл шел шла идти за\u0301мок замки",
}
GLUE = [" "] * 24 + [
    ", ",
    ". ",
    ". ",
    "-",
    "_",
    "'",
    " (",
    ") ",
    "\u00a0",
    "\u200b",
    " – ",
    "\t",
    "\x1f",
    "/",
]
RESIDUE = ["&amp;", "&#32;", "<br>", "<ref>a</ref>", "[[a|", "]]", "[ ]", "''", "()", "(, ", '("")', "  "]
RESIDUE += ["formula_1", "__TOC__", "\ufeff", "|", "{|", "!", "\n", "\n"]


def text_of(rng, language="en", glue=GLUE, longest=30):
    words = rng.choices(PROSE[language].split(), k=rng.randint(1, longest))
    return "".join(word.replace("_", " ") + rng.choice(glue) for word in words)


def write_articles(path, language, seed):
    rng = random.Random(seed)
    bodies = [text_of(rng, language, GLUE * 2 + RESIDUE) for _ in range(40)]
    bodies += [text_of(rng, language, [" "], 260) for _ in range(2)]  # longer than a tagger reads at once
    articles = (f'<doc id="{n}" url="u" title="T{n % 7}">\n{body}\n</doc>\n' for n, body in enumerate(bodies))
    path.write_text("".join(articles), encoding="utf-8")
    return path


def leave_shortcuts(patch):
    """Every sentence is read, token by token, and tagged whole by HanTa's own search."""

    def tag_whole(self, forms, places):
        tags = self._tagger.tag_sent(forms, taglevel=0)
        return [tags[place] for place in places]

    def find_in_tagged(self, text, annotation):
        return self._matches(text, self._annotated(text, annotation), bool(annotation))

    patch.setattr(Finder, "_worth_reading", lambda self, batch: pa.array(range(len(batch))).to_numpy())
    patch.setattr(Spellings, "are_single_tokens", False)
    patch.setattr(LemmaMatcher, "find", find_in_tagged)
    patch.setattr(TagPaths, "best", tag_whole)
    patch.setattr(Morphemes, "test_for", lambda self, lemmas: lambda form: True)


@pytest.mark.parametrize(
    ("language", "words", "options"),
    [
        ("en", "bank|banks field café won", {}),
        ("en", "polar_bears won't x-rays c++ & ² don't", {"max_occurrences": 5}),
        ("en", "bank* *ing", {}),
        ("en", "US Banks", {"case_sensitive": True}),
        ("en", "bank leave light mouse city good ability field", {"lemmas": True}),
        ("en", "run/VERB bank/NOUN light/ADJ leave us", {"max_occurrences": 9, "balance": "title"}),
        ("en", "polar_bear x-ray run", {"lemmas": True}),
        ("de", "straße jahr*", {}),
        ("de", "Haus essen/VERB Straße schön anfangen", {"lemmas": True}),
        ("tr", "ilaç ılık ışık", {}),
        ("ru", "человек идти замок", {"lemmas": True}),
    ],
)
def test_find_gives_the_same_without_its_shortcuts(tmp_path, monkeypatch, language, words, options):
    path = write_articles(tmp_path / "wiki_00", language, seed=words)
    monkeypatch.setattr(sentences, "BATCH", 16)
    monkeypatch.setattr(by_lemma, "_MANY_FORMS", 0 if "mouse" in words else 10**6)
    quick = find(path, words.split(), language, cores=1, **options)
    leave_shortcuts(monkeypatch)
    plain = find(path, words.split(), language, cores=1, **options)
    assert all(plain.origin.frequencies.values())
    assert quick.table.equals(plain.table) and quick.origin == plain.origin


def test_a_finder_needs_no_count_of_the_whole_corpus(tmp_path, monkeypatch):
    monkeypatch.setattr(sentences, "BATCH", 16)
    rng, file = random.Random(0), tmp_path / "sentences"
    documents = [Document(n, text_of(rng)) for n in range(50)]
    sentences.write_sentences(in_order(documents, "", 0), file)
    words = ["&", "bank", "mouse/NOUN"]
    quick = Finder(words).first(file, None)
    leave_shortcuts(monkeypatch)
    assert set(quick["word"]) == {0, 1, 2} and quick.tolist() == Finder(words).first(file, None).tolist()


@pytest.mark.parametrize("language", ["en", "de"])
def test_tags_are_those_of_hanta(language):
    pytest.importorskip("HanTa")
    rng, lemmatiser = random.Random(0), lemmatisers.lemmatiser_for(language)
    for _ in range(100):
        words = tokens(text_of(rng, language))
        tags = lemmatiser.tagger.tag_sent(words, taglevel=0)
        places = sorted(rng.sample(range(len(words)), min(len(words), 2)))
        assert lemmatiser._paths.best(words, places) == [tags[place] for place in places]
        assert all(tag in lemmatiser._paths.possible(word) for word, tag in zip(words, tags, strict=True))


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_lemma_that_hanta_gives_is_ruled_out(language):
    pytest.importorskip("HanTa")
    rng, lemmatiser = random.Random(0), lemmatisers.lemmatiser_for(language)
    known = rng.sample(sorted(filter(str.isalpha, lemmatiser.tagger.cache)), 150)
    for form in [*known, *(rng.choice(["un", "ge", "X"]) + each + rng.choice("sn") for each in known[:40])]:
        for reading in lemmatiser.readings(form):
            assert lemmatiser.sieve({reading.lemma})(form), reading
    assert not lemmatiser.sieve({"bank"})("bankruptcy")


def test_an_english_form_holds_a_clue_to_its_lemma():
    rng = random.Random(0)
    listed = rng.sample(sorted(lemmatisers.DefaultDictionaryFactory().get_dictionary("en")), 40)
    endings = ["", "s", "cies", "ized", "erves", "ments", "ed", "ing"]
    words = [rng.choice(["", "Zor"]) + each + ending for each in listed for ending in endings]
    words = [each for each in [*words, "mice", "Went", "WORSE"] if each.isascii() and each.isalnum()]
    for some in (words[::9], words[-3:]):
        clues = lemmatisers.Dictionary("en").clues({fold(simplemma.lemmatize(each, "en")) for each in some})
        assert forms.holding(pa.array([*some, "0000"]), clues).to_pylist() == some


@pytest.mark.parametrize("language", PROSE)
def test_counts_and_samples_are_those_of_one_sentence_at_a_time(tmp_path, monkeypatch, language):
    monkeypatch.setattr(sentences, "BATCH", 7)
    monkeypatch.setattr(forms, "_FEWEST_MERGED", 50)
    monkeypatch.setattr(corpus, "SAMPLE_SENTENCES", 20)
    rng, file = random.Random(language), tmp_path / "sentences"
    documents = [Document(n, text_of(rng, language, longest=90), {"n": n % 3}) for n in range(60)]
    ordered = list(in_order(documents, "a.txt", 0))
    sentences.write_sentences(ordered, file, language)
    expected = [
        (
            hash64(0, unicodedata.normalize("NFC", text)),
            text,
            anchors,
            document.number,
            len(re.findall(r"\w\S*", text)),
        )
        for document in documents
        for text, anchors in split_sentences(document, language)
    ]
    table = pa.concat_tables(sentences.read_sentences(file, "order", "text", "anchors", "number", "words"))
    assert [tuple(row.values()) for row in table.to_pylist()] == expected
    assert sentences.read_tally([file]).read["word"] == sum(row[-1] for row in expected)
    assert corpus.sample_sentences([file]) == [text for _, text in sorted({row[:2] for row in expected})[:20]]

    words = [form for row in expected for form in tokens(row[1], language) if form[0].isalpha()]
    counts = Counter(fold(form, language) for form in words)
    capitals = Counter(fold(form, language) for form in words if form[0].isupper())
    rows = [[word, count, capitals[word]] for word, count in sorted(counts.items())]
    assert count_words(file, language).to_numpy().tolist() == rows


def test_cleaning_leaves_out_only_steps_that_would_change_nothing():
    def with_every_step(line):
        line = wiki_markup._ENTITY.sub(lambda match: html.unescape(match[0]), line)
        line = wiki_markup._TAG.sub(" ", wiki_markup._REFERENCE.sub("", line))
        line = " ".join(wiki_markup._RESIDUE.sub("", line).split())
        if re.match(r"[!|]|\{\|", line):
            return ""
        line = wiki_markup._BRACKET_HOLE.sub("", wiki_markup._EMPTY_BRACKETS.sub("", line))
        return unicodedata.normalize("NFC", line.strip())

    rng = random.Random(0)
    for _ in range(3000):
        line = "".join(rng.choices([*GLUE[20:], *RESIDUE, "a", "b", "e\u0301"], k=rng.randint(0, 6)))
        assert wiki_markup.clean(line) == with_every_step(line)
