"""concordance, collocates, change and plot."""

import json

import openpyxl
import pandas as pd
import pytest
from conftest import ROOT
from small_corpus import BANKS

from wordregions import SenseModel, find
from wordregions.cli import main


@pytest.fixture(scope="module")
def folder(tiny_bert, tmp_path_factory):
    """The sense follows the year. Of 43 usages, 40 are sampled."""
    texts = [f"{BANKS[n % len(BANKS)][:-1]} ({n})" for n in range(42)] + ["=1 銀行\x1b[2J bank"]
    corpus = pd.DataFrame({"text": texts, "year": [1900, 1960] * 21 + [1900], "code": "007"})
    usages = find(corpus, ["bank"], max_occurrences=40)
    model = SenseModel(tiny_bert, space=usages).fit(usages, labels=usages.to_frame()["year"])
    model.save(place := tmp_path_factory.mktemp("questions"))
    return place


@pytest.fixture
def ask(folder, capsys):
    def run(command, *arguments, status=0, folder=folder):
        assert main([command, str(folder), *map(str, arguments)]) == status
        out, run.said = capsys.readouterr()
        return json.loads(out) if "--json" in arguments else out

    return run


@pytest.mark.parametrize(
    ("arguments", "method", "options"),
    [
        (
            "concordance bank --sort left --where year=1960",
            "concordance",
            {"sort": "left", "where": {"year": 1960}},
        ),
        ("collocates bank --top 2", "collocates", {"top": 2}),
        ("change bank --by year --bins 1950,", "timeline", {"bins": [1950]}),
        ("change --by year --bins 50", "change", {"bins": 50}),
    ],
)
def test_json_has_the_rows_of_the_models_table(folder, ask, arguments, method, options):
    table = getattr(SenseModel.load(folder), method)(*["bank"] * (method != "change"), **options)
    rows = pd.DataFrame(ask(*arguments.split(), "--json"))
    assert len(rows)
    pd.testing.assert_frame_equal(rows, table, check_dtype=False)


def test_keywords_stand_under_each_other(ask):
    lines = ask("concordance", "bank", "--show", "YEAR").splitlines()
    places = {line.lower().index("[bank]") + 2 * ("銀行" in line) for line in lines}
    assert len(lines) == 40 and len(places) == 1 and "\x1b" not in "".join(lines)
    assert "40 of 40 sampled from 43" in ask.said and "of 40 sampled, first in 1900)" in ask("senses", "bank")


def test_tables_and_plots_are_saved(ask, tmp_path):
    assert not ask("concordance", "bank", "--sense", 1, "--out", tmp_path / "a.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert {(row[header.index("sense")], row[header.index("code")]) for row in rows} == {(1, "007")}
    assert "1900–1949" in ask("change", "bank", "--by", "year", "--bins", 50, "--plot", tmp_path / "a.svg")
    assert "gained #" in ask("change", "--by", "year", "--plot", tmp_path / "b.svg")
    ask("plot", "bank", "--out", tmp_path / "c.svg")
    for name, text in {"a": "1950–1999", "b": "Change by year", "c": "of 40 sampled"}.items():
        assert text in (tmp_path / f"{name}.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("concordance bnak", "did you mean bank"),
        ("concordance bank --out a.txt", "must end in .csv or .xlsx"),
        ("change --by genre", "they have year, code"),
        ("change --by year --plot a.jpg", "must end in one of .png"),
        ("change bank --by year --bins 1950,1900", "rising numbers"),
    ],
)
def test_mistakes_are_named(ask, arguments, message):
    assert not ask(*arguments.split(), status=1) and message in ask.said


@pytest.mark.parametrize("name", ["85522bd/format1", "85522bd/format2"])
def test_older_folders_answer_with_the_lines_that_they_kept(ask, name):
    old = ROOT / "tests/data" / name
    word, rows = next(iter(SenseModel.load(old).usages_.rows.items()))
    assert len(ask("concordance", word, "--sort", "typicality", folder=old).splitlines()) == len(rows)
    assert f"{word}#0" in ask("collocates", word, folder=old)
    assert not ask("change", "--by", "year", folder=old, status=1) and "no field 'year'" in ask.said


def test_corrections_shape_the_answers(folder):
    model = SenseModel.load(folder)
    before = model.change()["score"][0]
    model.merge("bank", [1, 0])
    model.rename("bank", 1, "all")
    assert set(model.concordance("bank")["sense_name"]) == {"all"}
    assert model.timeline("bank")[["sense", "share"]].to_numpy().tolist() == [[1, 1], [1, 1]]
    assert set(model.collocates("bank")["sense"]) == {1} and model.change()["score"][0] < before - 0.3
