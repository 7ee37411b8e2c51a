"""Examples, patterns and entries. The formats are checked by their own schemas and parsers."""

import json
from math import log2

import jsonschema
import pytest
import xmlschema
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from made_up import model_of
from markdown_it import MarkdownIt
from small_corpus import TINY

import wordregions
from wordregions import InputError, Inventory, SenseModel
from wordregions.corpus.lemmas.counting import lemma_of
from wordregions.dictionary.entries import one_line

GOOD = [
    "The small [bank] in the village lent money to every farmer who asked for a loan.",
    "A careful family keeps most of its savings in a [bank] for many years.",
    "No honest [bank] will open an account before checking who the customer really is.",
]
BAD = [
    "The [bank] shut.",
    "the small [bank] in the town lent money to a baker who wanted one more oven",
    "This is why he told them that her [bank] would never lend such a sum.",
    "The [bank] of Mr Ott, Mrs Roe and Dr Poe lent 7 or 8 pounds in Leeds.",
    "The [bank] lent money" + " and then more money" * 9 + ".",
]


def test_examples_can_be_read_alone_and_differ():
    lines = [*BAD, *GOOD, GOOD[0], GOOD[0].replace("every", "each")]
    model = model_of({"line": lines, "sense": 0, "Author": "Roe", "year": 1901})
    examples = model.examples("bank")
    starts = sorted(text[:20] for text in examples["text"])
    assert starts == sorted(each.replace("[", "").replace("]", "")[:20] for each in GOOD)
    assert examples["text"].tolist() == [each.text for each in model.regions_["bank"][0].examples]
    assert examples[["source", "date"]].drop_duplicates().to_numpy().tolist() == [["Roe", "1901"]]
    model.pin(model.concordance("bank")["id"][:4])
    assert model.examples("bank", 2)["pinned"].tolist() == [True] * 4


@pytest.fixture(scope="module")
def interest():
    texts = [
        f"We {verb} in the interest of {noun}."
        for verb, noun in [("act", "peace"), ("vote", "trade"), ("speak", "all")]
    ]
    texts += [
        f"{who} paid interest on {what}."
        for who, what in [("We", "debts"), ("I", "a debt"), ("Mills", "bonds")]
    ]
    texts += ["The debt of the state is the care of the people, and the state is the people."] * 20
    usages = wordregions.find(texts, "interest")
    return SenseModel(TINY, progress=False).fit(usages, labels=["sake"] * 3 + ["charge"] * 3)


def test_patterns_keep_their_function_words(interest):
    found = interest.patterns("interest")
    lines = interest.concordance("interest").groupby("key")["id"].agg(list)
    assert found["count"].tolist() == [3, 3]
    assert found.set_index("pattern")["usages"].to_dict() == {
        "in the interest of": lines["sake"],
        "paid interest on": lines["charge"],
    }


def test_collocates_are_lemmas_with_the_whole_corpuss_counts(interest, tmp_path):
    interest.save(tmp_path)
    for model in (interest, SenseModel.load(tmp_path)):
        scores = model.collocates("interest").set_index("collocate")["score"].to_dict()
        assert scores == pytest.approx({"pay": 14, "debt": 14 + log2(2 * 2 / (3 + 22))})
        assert len(model.concordance("interest", collocate="debt")) == 2
    assert "people" not in SenseModel.load(tmp_path).usages_.origin.lemma_counts


def test_a_german_noun_is_not_taken_for_a_verb():
    forms = ["papier", "papiere", "riegel", "häuser", "nahm", "gehen"]
    assert [lemma_of(form, "de") for form in forms] == [
        "papier",
        "papier",
        "riegel",
        "haus",
        "nehmen",
        "gehen",
    ]


def test_a_treebanks_patterns_are_grouped_by_relation(shared_data, tmp_path):
    usages = wordregions.find(shared_data / "corpora/en_pud-ud-test.conllu.gz", "time", lemmas=True)
    SenseModel(TINY, progress=False).fit(usages, labels=[0] * len(usages)).save(tmp_path)
    found = SenseModel.load(tmp_path).patterns("time").set_index(["relation", "pattern"])["count"]
    assert found["amod", "first time"] >= 2 and found.index.get_level_values(0).isna().any()


@pytest.fixture(scope="module")
def validate(shared_data):
    schemas = shared_data / "schemas"
    as_json = jsonschema.Draft202012Validator(
        json.loads((schemas / "dmlex_no-crosslingual.schema.json").read_text())
    )
    as_xml = xmlschema.XMLSchema11(schemas / "dmlex_no-crosslingual.xsd")
    as_tei = etree.RelaxNG(etree.parse(schemas / "TEILex0.rng"))
    return {
        ("dmlex", "a.json"): lambda path: as_json.validate(json.loads(path.read_bytes())),
        ("dmlex", "a.xml"): as_xml.validate,
        ("tei", "b.xml"): lambda path: as_tei.assertValid(etree.parse(path)),
    }


def described(text):
    lines = [*GOOD, f"[Banks] {text}", f"[bank] a {text}", "A [plant].", "The [plant]."]
    model = model_of(
        {
            "line": lines,
            "sense": [0, 0, 0, 1, 2, 0, 0],
            "word": ["bank"] * 5 + ["plant"] * 2,
            "title": f"T{text}",
            "year": 1900,
        }
    )
    model.describe("bank", 0, definition=f"a {text} b", pos="noun", label=f"c {text} d").rename(
        "bank", 2, "name 1"
    )
    return model.describe("bank", 1, pos="noun", parent=0).describe("bank", 2, pos="verb", parent=1)


AWKWARD = [
    "<b>",
    "&amp;",
    "]]>",
    "*",
    "_",
    "`",
    "[x](y)",
    "# ",
    "\n",
    "\x01",
    "\x00",
    "😀",
    "\\",
    '"',
    "|",
    " ",
    "http://x.y",
]


@settings(max_examples=12)
@given(st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join))
def test_entries_are_valid_and_read_back(validate, tmp_path_factory, text):
    model, folder = described(text), tmp_path_factory.mktemp("entries")
    for (format, name), check in validate.items():
        assert model.entry(format=format, out=folder / name) == (folder / name).read_text()
        check(folder / name)
        inventory = Inventory.read(folder / name)
        senses = inventory.senses_of("bank")
        assert [(each.key, each.pos, each.parent) for each in senses] == [
            ("0", "noun", ""),
            ("1", "noun", "0"),
            ("2", "verb", "1"),
        ]
        assert (senses[0].definition, senses[0].label) == (one_line(f"a {text} b"), one_line(f"c {text} d"))
        assert [text[start:end] for each in senses for text, start, end in each.examples] == [
            *["bank"] * 3,
            "Banks",
            "bank",
        ]
        assert (
            senses[1].examples[0].text == one_line(f"Banks {text}").strip()
            and len(inventory.senses_of("plant")) == 1
        )
    page = etree.HTML(MarkdownIt().enable(["table", "strikethrough"]).render(model.entry("bank")))
    assert {each.tag for each in page.iter()} == {
        "html",
        "body",
        "h1",
        "h2",
        "h3",
        "h4",
        "p",
        "em",
        "strong",
        "blockquote",
    }
    assert page.findtext(".//h2") == one_line(f"1 a {text} b")


def test_any_key_comes_back(validate, tmp_path):
    usages = wordregions.find(["A bank.", "The bank.", "One bank.", "A plant."], ["bank", "plant"])
    model = SenseModel(TINY, progress=False).fit(usages, labels=["1 <a>", "money", "bank%1:17:01::", "money"])
    for (format, name), check in validate.items():
        model.entry(None, format, tmp_path / name)
        check(tmp_path / name)
        assert sorted(Inventory.read(tmp_path / name).to_frame()["sense"]) == sorted(model.senses()["key"])


def test_an_entry_replaces_no_file_of_the_users(tmp_path):
    (tmp_path / "a.md").write_text("mine")
    for out, message in [("a.md", "would be replaced"), ("a.xml", "dmlex or tei"), ("a.doc", "must end in")]:
        with pytest.raises(InputError, match=message):
            described("").entry(out=tmp_path / out)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
