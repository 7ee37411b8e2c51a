"""An inventory reads the same from every format, and however a table was saved."""

import json

import pandas as pd
import pytest

from wordregions import InputError, Inventory
from wordregions.inventory import wordnet
from wordregions.inventory.listed import Example, Listed, name_for
from wordregions.inventory.spans import located

ROWS = [
    ["word", "sense", "definition", "example"],
    ["bank", "1", "a firm that keeps money", "She robbed a bank."],
    ["bank", "1", "", "The café's bank is shut"],
    ["bank", "1.10", "the edge of a river", ""],
    ["plant", "herb", "", "Water the plants."],
]
SENSES = {
    "bank": [
        Listed("bank", "1", ROWS[1][2], examples=(Example(ROWS[1][3]), Example(ROWS[2][3]))),
        Listed("bank", "1.10", ROWS[3][2]),
    ],
    "plant": [Listed("plant", "herb", examples=(Example(ROWS[4][3]),))],
}


def as_text(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def read(tmp_path, content, name="senses.csv", **options):
    (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Inventory.read(path, **options)


@pytest.mark.parametrize(
    "content",
    [
        as_text(ROWS),
        as_text(ROWS, ";", "\r\n").encode("utf-8-sig"),
        as_text(ROWS, "\t").encode("utf-16"),
        "My dictionary\n\n" + as_text([ROWS[0], [""] * 4, *ROWS[1:], [""] * 4]),
        as_text([["Headword", " Sense ID", "GLOSS", "Examples"], *ROWS[1:]], ", "),
        as_text([row[::-1] for row in ROWS]),
        as_text([[*row, note] for row, note in zip(ROWS, ["checked", "x", "", "", "x"], strict=True)]),
        as_text([*ROWS[:2], ["", "", "", ROWS[2][3]], ["", *ROWS[3][1:]], ROWS[4]]),
        as_text([*ROWS[:2], ["BANK", *ROWS[2][1:]], ROWS[0], *ROWS[3:], ROWS[1]]),
        as_text([[*ROWS[0][:3], "example 1", "example 2"], [*ROWS[1], ROWS[2][3]], *ROWS[3:]]),
        as_text([ROWS[0], [*ROWS[1][:3], f'"{ROWS[1][3]}\n{ROWS[2][3]}"'], *ROWS[3:]]),
    ],
)
def test_a_table_as_users_save_it(tmp_path, content):
    assert read(tmp_path, content).own == SENSES


def test_a_workbook_json_and_a_frame_give_the_same(tmp_path):
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0]).replace("", None)
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        frame[:3].to_excel(book, sheet_name="B", index=False, startrow=2)
        frame[3:].to_excel(book, sheet_name="P", index=False)
    inventories = [Inventory.read(tmp_path / "a.xlsx"), Inventory.from_frame(frame)]
    inventories += [read(tmp_path, frame.to_json(orient="records"), "a.json")]
    inventories += [read(tmp_path, frame.to_json(orient="records", lines=True), "a.jsonl")]
    inventories += [Inventory.from_frame(inventories[0].to_frame())]
    inventories += [read(tmp_path, as_text(ROWS).encode("cp1252"), encoding="cp1252")]
    assert all(each.own == SENSES for each in inventories)


def test_numbers_as_keys_and_spans():
    frame = pd.DataFrame(
        {"word": "bank", "sense": [1.0, 2.0], "example": "a bank", "start": [2, None], "end": [6, None]}
    )
    first, second = Inventory.from_frame(frame).senses_of("Bank")
    assert (first.key, first.examples, second.examples) == (
        "1",
        (("a bank", 2, 6),),
        (("a bank", None, None),),
    )


def test_parts_of_speech_keep_their_senses_apart(tmp_path):
    inventory = read(
        tmp_path, "word,pos,sense,definition\nrun,n.,1,a jog\nrun,v.,1,to jog\nrun,v.,2,to lead\n"
    )
    assert [each.key for each in inventory.senses_of("run")] == ["n. 1", "v. 1", "2"]
    assert [each.definition for each in inventory.senses_of("run/VERB")] == ["to jog", "to lead"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "the columns word and sense"),
        ("a.csv", "word,sense,definition\n", "lists no senses"),
        ("a.csv", "word,definition\nbank,a firm\n", "found word, definition"),
        (
            "a.csv",
            "word,sense,definition\nbank,1,a firm\nbank,1,a slope\n",
            "row 3.*another definition.*row 2",
        ),
        ("a.csv", "word,sense,definition\nbank,1,a firm\nbank,,a slope\n", "row 3 has no sense"),
        ("a.csv", "word,sense,definition\n,1,a firm\n", "row 2 has no word"),
        ("a.csv", "word,sense,definition\nbank,1,a firm, or its house\n", "more cells than the header"),
        ("a.csv", "word,sense,key,definition\nbank,1,a,a firm\n", "both 'sense' and 'key'"),
        ("a.csv", "word,sense,example,start,end\nbank,1,a bank,2,9\n", "mark no word"),
        ("a.csv", "word,sense,definition,parent\nbank,1,a firm,7\n", "parent '7' is no sense"),
        ("a.csv", "word,sense,definition,parent\nbank,1,a,2\nbank,2,b,1\n", "in a circle"),
        ("a.csv", as_text(ROWS).encode("cp1252"), "is not UTF-8"),
        ("a.json", "[1,", "is not JSON"),
        ("a.json", '{"entries": [{"headword": "a", "senses": [{"definitions": [{}]}]}]}', "has no 'text'"),
        ("a.xml", "<a><b></a>", "not well-formed"),
        ("a.xml", "<a/>", "neither DMLex"),
        ("a.xml", "<a>" * 500 + "</a>" * 500, "nested more deeply"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY e SYSTEM "a.xml">]><a>&e;</a>', "not well-formed"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, name)


FOREIGN = [
    Listed("bank", "b1", "a firm", "noun", "finance", examples=(Example("Two banks failed.", 4, 9),)),
    Listed("bank", "b2", "its house", "noun", parent="b1"),
]


def test_dmlex_and_tei_from_other_programs(tmp_path):
    example = {"text": "Two banks failed.", "headwordMarkers": [{"startIndex": 4, "endIndex": 9}]}
    senses = [{"id": "b1", "labels": ["finance"], "definitions": [{"text": "a firm"}], "examples": [example]}]
    senses.append({"id": "b2", "indicator": "its house"})
    members = [{"ref": "b2", "role": "subsense"}, {"ref": "b1", "role": "supersense"}]
    resource = {
        "entries": [{"headword": "bank", "partsOfSpeech": ["noun"], "senses": senses}],
        "relations": [{"type": "subsensing", "members": members}],
    }
    tei = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><entry>
      <form type="lemma"><orth>bank</orth></form><gramGrp><gram type="pos">noun</gram></gramGrp>
      <sense xml:id="b1"><usg type="domain">finance</usg><def>a
        firm</def><cit type="example"><quote> <hi>Two <ref type="oRef">banks</ref></hi> failed.</quote></cit>
        <sense xml:id="b2"><def>its house</def></sense></sense></entry></body></text></TEI>"""
    assert read(tmp_path, json.dumps(resource), "a.json").own == {"bank": FOREIGN}
    assert read(tmp_path, tei, "a.xml").own == {"bank": FOREIGN}


@pytest.mark.parametrize(
    ("word", "language", "text", "form"),
    [
        ("bank", "en", "The embankment by the Bank.", "Bank"),
        ("run", "en", "She ran home.", "ran"),
        ("Schloss", "de", "Die Schlösser am Rhein.", "Schlösser"),
        ("замок", "ru", "Дверь с замком.", "замком"),
        ("sagdu", "zu", "a sagduni b", "sagduni"),
        ("bank", "en", "the ~ of a river", "bank"),
        ("bank", "en", "A bandit.", None),
    ],
)
def test_the_headword_is_found_in_an_example(word, language, text, form):
    found = located(Example(text), Listed(word, "1"), language)
    assert (found and found.text[found.start : found.end]) == form


def test_a_key_in_words_is_the_name():
    assert [name_for(key, "a firm") for key in ("finance", "2b", "iii", "bank%1:14:00::")] == [
        "finance",
        *["a firm"] * 3,
    ]


def test_wordnet_is_downloaded_once(monkeypatch):
    [first, *others] = Inventory.wordnet().senses_of("bank/NOUN")
    assert (first.key, len(others)) == ("bank%1:17:01::", 9)
    assert first.definition == "sloping land (especially the slope beside a body of water)"
    assert first.examples[0].text == "they pulled the canoe up on the bank"
    monkeypatch.setattr(wordnet, "SITES", ())
    assert Inventory.wordnet().senses_of("social security")[0].pos == "noun"


def test_a_download_with_the_wrong_hash_is_refused(server, tmp_path, monkeypatch):
    monkeypatch.setattr(wordnet, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(wordnet, "SITES", (server.url,))
    server.files = {f"pool/main/w/wordnet/{name}": b"other" for name in wordnet.PACKAGES}
    with pytest.raises(InputError, match=r"WordNet cannot be downloaded.*SHA256"):
        wordnet.fetch()
