"""`annotate`. Its rows are checked against `find` and `predict`, and its CoNLL-U with the library conllu."""

import json
import subprocess
import sys

import conllu
import pandas as pd
import pytest
from corrected import lines
from small_corpus import HOSTILE

from wordregions import InputError, SenseModel, annotate, find
from wordregions.building import annotating
from wordregions.cli import main
from wordregions.corpus import sentences
from wordregions.files import lock
from wordregions.outputs import writing

READ = {
    ".csv": pd.read_csv,
    ".parquet": pd.read_parquet,
    ".jsonl": lambda path: pd.read_json(path, lines=True),
}
TREEBANK = """\
# newdoc id = one
# sent_id = 1
# text = The bank's plant, a plant.
1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\t_
2-3\tbank's\t_\t_\t_\t_\t_\t_\t_\t_
2\tbank\tbank\tNOUN\tNN\t_\t4\tnmod\t_\t_
3\t's\t's\tPART\tPOS\t_\t2\tcase\t_\t_
4\tplant\tplant\tNOUN\tNN\t_\t0\troot\t_\tSense=gold|SpaceAfter=No
5\t,\t,\tPUNCT\t,\t_\t7\tpunct\t_\t_
5.1\tis\tbe\tAUX\t_\t_\t_\t_\t_\t_
6\ta\ta\tDET\tDT\t_\t7\tdet\t_\t_
7\tplant\tplant\tNOUN\tNN\t_\t4\tappos\t_\tSpaceAfter=No
8\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_

# sent_id = 2
1\tWe\t_\t_\t_\t_\t_\t_\t_\t_
2\tbank\t_\t_\t_\t_\t_\t_\t_\t_
"""


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(annotating, "BATCH", 8)
    monkeypatch.setattr(sentences, "BATCH", 20)


@pytest.fixture
def corpus(tmp_path):
    """Its last line is a copy of its first, and its metadata changes from batch to batch."""
    records = [{"text": text, "name": topic, "year": 1900} for text, topic in lines(skip=15).to_numpy()]
    records[-1] = records[0] | {"year": "unknown", "late": [1, 2]}
    (path := tmp_path / "corpus.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


@pytest.mark.parametrize("suffix", READ)
def test_the_rows_are_those_of_find_with_the_senses_of_predict(correctable, corpus, tmp_path, suffix):
    model = correctable.merge("bank", [1, 0]).rename("bank", 1, "any")
    counts = annotate(model, corpus, out := tmp_path / f"out{suffix}")
    usages, rows = find(corpus, ["plant", "bank"]), READ[suffix](out)
    expected = usages.to_frame().rename(columns={"name": "meta_name"}).drop(columns="late")
    assert list(rows)[8:] == ["sense", "name", "confidence", "meta_name", "year", "late"]
    pd.testing.assert_frame_equal(rows[list(expected)], expected, check_dtype=False)
    assert (
        rows["sense"].tolist() == model.predict(usages).tolist() and rows["confidence"].between(0.5, 1).all()
    )
    assert counts.iloc[0].tolist() == ["bank", 1, "any", (rows["name"] == "any").sum()]
    assert {path.name for path in tmp_path.iterdir()} == {corpus.name, out.name, ".wordregions-outputs"}


def test_a_moved_line_has_its_given_sense(correctable, tmp_path):
    usage = correctable.usages_.to_frame().iloc[0]
    (tmp_path / "a.txt").write_text(usage["text"])
    annotate(correctable.move(usage["id"], -1), tmp_path / "a.txt", tmp_path / "out.jsonl")
    row = json.loads((tmp_path / "out.jsonl").read_text())
    assert (row["id"], row["sense"], row["name"], row["confidence"]) == (usage["id"], -1, None, 1)


KILLED = """
import os, sys, wordregions
from wordregions.building import annotating
annotating.BATCH, label, left = 8, annotating.Labeller.__call__, iter(range(2))
annotating.Labeller.__call__ = lambda *given: os._exit(9) if next(left, None) is None else label(*given)
wordregions.annotate(*sys.argv[1:])
"""


def test_a_killed_run_resumes_and_gives_the_same_file(by_topic, corpus, tmp_path, monkeypatch):
    by_topic.save(model := tmp_path / "model")
    with writing(out := tmp_path / "out.csv") as draft:
        draft.write_text("old")
    assert subprocess.run([sys.executable, "-c", KILLED, model, corpus, out]).returncode == 9
    assert out.read_text() == "old"
    with next(tmp_path.glob(".out.csv*/*/labels")).open("ab") as file:
        file.write(b"cut short")
    monkeypatch.setattr(sentences, "BATCH", 10_000)  # as in the killed run
    annotate(model, corpus, whole := tmp_path / "whole.csv")
    label, sizes = annotating.Labeller.__call__, []
    monkeypatch.setattr(
        annotating.Labeller, "__call__", lambda *given: sizes.append(len(given[1])) or label(*given)
    )
    annotate(model, corpus, out)
    assert out.read_bytes() == whole.read_bytes() and sum(sizes) == 50 - 16


@pytest.mark.parametrize("change", ["the model", "the corpus", "the options"])
def test_a_change_starts_a_stopped_run_again(correctable, corpus, tmp_path, monkeypatch, caplog, change):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(annotating.tables, "write", stop)
        annotate(correctable, corpus, tmp_path / "out.csv")
    words = ["bank"] if change == "the options" else None
    if change == "the model":
        correctable.merge("plant", [2, 1, 0])
    if change == "the corpus":
        corpus.write_text(corpus.read_text().split("\n", 20)[-1])
    for name in ("out.csv", "whole.csv"):
        annotate(correctable, corpus, tmp_path / name, words)
    assert f"Starting again, as {change} changed" in caplog.text
    assert (tmp_path / "out.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def marks(path):
    tokens = (token for sentence in conllu.parse(path.read_text()) for token in sentence)
    return [
        (each["form"], each["misc"]["WordSense"]) for each in tokens if "WordSense" in (each["misc"] or {})
    ]


def expected_marks(model, path):
    usages = find(path, list(model.regions_))
    rows = usages.to_frame().assign(sense=model.predict(usages))
    return [(row.form, f"{row.word}#{row.sense}") for row in rows.itertuples()]


def test_a_treebank_keeps_its_lines_and_gains_misc(by_topic, tmp_path):
    (source := tmp_path / "in.conllu").write_text(TREEBANK)
    annotate(by_topic, source, out := tmp_path / "out.conllu")
    assert marks(out) == expected_marks(by_topic, source) and len(marks(out)) == 4
    for old, new in zip([*TREEBANK.splitlines(), ""], out.read_text().splitlines(), strict=True):
        assert new == old or new.startswith(f"{old}|WordSense=".replace("\t_|", "\t"))
    annotate(by_topic, out, tmp_path / "again.conllu")
    assert (tmp_path / "again.conllu").read_text() == out.read_text()


def test_other_corpora_are_tokenised(by_topic, tmp_path):
    texts = ["No word here. The   power\nplant (a Plant!) shut.", *HOSTILE, "# A river bank\u2028flooded"]
    pd.DataFrame({"text": texts, "note": "two\nlines"}).to_csv(source := tmp_path / "in.csv", index=False)
    annotate(by_topic, source, out := tmp_path / "out.conllu")
    assert marks(out) == expected_marks(by_topic, source) and len(marks(out)) == 3
    for sentence in conllu.parse(out.read_text()):
        spaced = (each["form"] + " " * ("SpaceAfter" not in (each["misc"] or {})) for each in sentence)
        assert "".join(spaced).strip() == sentence.metadata["text"]
    assert find(out, ["plant"]).to_frame()["note"].tolist() == ["two lines"] * 2


def test_words_between_annotated_words_are_kept_with_their_senses(by_topic, tmp_path):
    body = '<s><w lemma="the">The</w> power plant <w lemma="by">by</w> the <w lemma="bank">bank</w> shut.</s>'
    (source := tmp_path / "in.xml").write_text(f"<TEI><teiHeader/><text>{body}</text></TEI>")
    annotate(by_topic, source, out := tmp_path / "out.conllu")
    [sentence] = conllu.parse(out.read_text())
    assert " ".join(each["form"] for each in sentence) == "The power plant by the bank shut ."
    assert marks(out) == expected_marks(by_topic, source)
    assert [form for form, _ in marks(out)] == ["plant", "bank"]


def test_a_word_inside_a_phrase_has_both_senses(by_topic, tmp_path):
    model = SenseModel(by_topic.encoder).fit(find(lines(), ["power plant", "plant|plants"]), labels=[0] * 40)
    (tmp_path / "a.txt").write_text(lines({"power": 1})["text"][0])
    annotate(model, tmp_path / "a.txt", out := tmp_path / "out.conllu")
    assert marks(out) == [("power", "power_plant#0"), ("plant", "power_plant#0,plant%7Cplants#0")]


def test_the_command_reads_as_build_does_and_says_what_it_read(by_topic, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    by_topic.save("model")
    (tmp_path / "1950.csv").write_text("body;n\n=The café's plant.;1\n;2\nThe bank.;3\n", encoding="cp1252")
    flags = "--text-column body --encoding cp1252 --name-pattern {year}.csv --word Plant"
    assert main(f"annotate model 1950.csv --out out.csv {flags}".split()) == 0
    out, err = capsys.readouterr()
    assert "Wrote 1 usage of 1 word" in out and "Read 1 file, 2 documents" in err and "Skipped" in err
    assert pd.read_csv("out.csv")[["text", "year"]].to_numpy().tolist() == [["'=The café's plant.", 1950]]


def test_a_model_among_the_corpus_files_is_not_read(by_topic, corpus, tmp_path):
    by_topic.save(tmp_path / "model")
    assert annotate(tmp_path / "model", tmp_path, tmp_path / "out.csv")["count"].sum() == 50


@pytest.mark.parametrize("suffix", READ)
def test_a_corpus_without_the_words_gives_an_empty_table(by_topic, tmp_path, caplog, suffix):
    (tmp_path / "a.txt").write_text("Nothing to see.")
    assert annotate(by_topic, tmp_path / "a.txt", out := tmp_path / f"out{suffix}").empty
    assert READ[suffix](out).empty and "Absent from the corpus: bank, plant" in caplog.text


@pytest.mark.parametrize(
    ("out", "options", "message"),
    [
        ("corpus.jsonl", {}, "one of the files that are read"),
        ("link.jsonl", {}, "one of the files that are read"),
        ("model/usages.parquet", {}, "one of the files that are read"),
        ("out.xlsx", {}, "must end in .csv"),
        ("model", {}, "is a folder"),
        ("out.csv", {"words": "plant#0"}, "is one sense"),
        ("out.csv", {"text_column": "body"}, "body"),
        ("out.csv", {"metadata": "missing.csv"}, "missing.csv"),
        ("out.csv", {"profile": "nowhere"}, "no Snakemake profile at"),
    ],
)
def test_a_refusal_changes_no_file(by_topic, corpus, tmp_path, out, options, message):
    by_topic.save(tmp_path / "model")
    (tmp_path / "link.jsonl").symlink_to(corpus)
    before = {path: path.lstat().st_mtime_ns for path in tmp_path.rglob("*")}
    with pytest.raises(InputError, match=message):
        annotate(tmp_path / "model", corpus, tmp_path / out, **options)
    assert {path: path.lstat().st_mtime_ns for path in tmp_path.rglob("*")} == before


def test_two_runs_do_not_write_one_file(by_topic, corpus, tmp_path):
    with lock(tmp_path / ".out.csv.wordregions/lock"), pytest.raises(InputError, match="another annotation"):
        annotate(by_topic, corpus, tmp_path / "out.csv")
