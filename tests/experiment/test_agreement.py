"""The sets with sense labels, their scores, the lens's training, and their rules."""

import io
import lzma
import tarfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score, roc_auc_score
from small_corpus import BANKS, TINY
from smoke_run import Run

from wordregions import InputError, SenseModel, Usages
from wordregions.config.catalog import SENSE_SETS
from wordregions.encoders.models import choose_encoder
from wordregions.experiment.data.fetch import digest, download
from wordregions.experiment.data.labelled_sets import read_labelled
from wordregions.experiment.data.sources import pins
from wordregions.experiment.tasks.agreement import bcubed, evaluate_labels, score_labels, score_pairs
from wordregions.experiment.tasks.metrics import Bootstrap
from wordregions.experiment.tasks.reliability import score_rounding
from wordregions.experiment.training.lens import fit_lens, training_rows
from wordregions.experiment.training.princeton import read_tagged
from wordregions.induction.space import Space


def read(name, folder):
    return read_labelled(name, [folder / file for file in SENSE_SETS[name].files])


@pytest.mark.parametrize(
    ("name", "words", "usages"),
    [("coarsewsd", 20, 3120), ("semcor_wsi", 1282, 15445), ("dwug_en", 46, 8835), ("nordiachange", 40, 828)],
)
def test_a_real_set_is_the_pinned_one_and_its_spans_hold_its_words(shared_data, name, words, usages):
    rows, [file] = read(name, shared_data), SENSE_SETS[name].files
    assert (rows["word"].nunique(), len(rows), digest(shared_data / file)) == (words, usages, pins()[file])
    assert np.mean([row.text[row.start].lower() == row.word[0] for row in rows.itertuples()]) > 0.98


def test_one_cluster_gets_its_published_score_on_semcor_wsi(shared_data):
    rows = read("semcor_wsi", shared_data)
    scores = score_labels(rows["word"], rows["gold"].to_numpy(), np.zeros(len(rows)), Bootstrap(), "")
    assert scores["bcubed"].value == pytest.approx(0.745, abs=5e-4)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-1, 3)), min_size=1))
def test_bcubed_is_its_definition(pairs):
    gold, found = map(np.array, zip(*pairs, strict=True))
    precision = np.mean([np.mean(gold[found == label] == sense) for sense, label in pairs])
    recall = np.mean([np.mean(found[gold == sense] == label) for sense, label in pairs])
    assert bcubed(gold, found) == pytest.approx(2 * precision * recall / (precision + recall))


@pytest.mark.parametrize(
    ("name", "words"),
    [("dwug_de_sense", 24), ("dwug_de", 26), ("russe_bts", 30), ("russe_active", 20), ("russe_wiki", 4)],
)
def test_a_set_in_another_language_is_the_pinned_one(shared_data, name, words):
    rows, [file] = read(name, shared_data), SENSE_SETS[name].files
    assert (rows["word"].nunique(), digest(shared_data / file)) == (words, pins()[file])
    assert np.mean([row.text[row.start].lower() == row.word[0] for row in rows.itertuples()]) > 0.9


@pytest.mark.parametrize("name", ["comedi_zh", "comedi_es", "comedi_sv"])
def test_a_rated_pair_is_two_rows_of_one_word(shared_data, name):
    rows = read(name, shared_data)
    assert rows[["word", "gold"]][::2].to_numpy().tolist() == rows[["word", "gold"]][1::2].to_numpy().tolist()
    assert set(rows["gold"]) == {1, 2, 3, 4}


def test_pairs_are_scored_by_the_rank_of_their_cosines():
    rng = np.random.default_rng(0)
    angles, ratings = rng.uniform(0, 3, 60), rng.integers(1, 5, 60)
    vectors = np.stack([[[1, 0], [np.cos(angle), np.sin(angle)]] for angle in angles]).reshape(120, 2)
    rows = pd.DataFrame({"word": np.arange(120) // 20, "gold": ratings.repeat(2)})
    score = score_pairs(rows, vectors, Bootstrap(), "")
    assert (score.value, score.scored) == (pytest.approx(spearmanr(ratings, -angles).statistic), 60)


def test_an_ablation_of_fine_is_compared_with_fine():
    rows = pd.DataFrame({"word": "bank", "gold": [0, 0, 1, 1]})
    right, one = rows["gold"].to_numpy(), np.zeros(4, int)
    labels = {"best": one, "best+fine": right, "best+fine-no-lens": one, "best-no-lens": right}
    metrics = evaluate_labels("a", rows, labels, Bootstrap())
    gains = {each.system: each.value for each in metrics if each.metric == "ari_gain"}
    assert gains == {"best+fine": -1, "best+fine-no-lens": 1, "best-no-lens": -1}


def test_a_usage_has_not_changed_its_sense_if_only_the_ids_have():
    rows = pd.DataFrame({"word": ["bank"] * 6 + ["bat"] * 4})
    narrow, wide = np.array([0, 0, 0, 1, 1, 1, 0, 0, 0, 1]), np.array([1, 1, 0, 0, 0, 0, 0, 0, 0, 0])
    [(_, score)] = score_rounding(rows, narrow, wide, Bootstrap())
    assert score.value == pytest.approx(0.2)


def write_archive(path, files, mode="w:xz"):
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


def coarsewsd_files(top=""):
    files = {}
    for word in ("bank", "shore"):
        texts = [text.lower().replace(".", " .").replace("bank", word) for text in BANKS]
        for split in ("train", "test"):
            stem = f"{top}CoarseWSD-20/{word}/{split}"
            places = [[word in token for token in text.split(" ")].index(True) for text in texts]
            files[f"{stem}.data.txt"] = "".join(map("{}\t{}\n".format, places, texts))
            files[f"{stem}.gold.txt"] = "0\n" * 8 + "1\n" * 6
    return files


def test_the_publishers_packing_has_the_same_digest(tmp_path, server):
    write_archive(ours := tmp_path / "a/CoarseWSD-20.tar.xz", coarsewsd_files())
    write_archive(tmp_path / "repository", coarsewsd_files("repo-1/data/") | {"repo-1/README": ""}, "w:gz")
    (tmp_path / "a/dev.csv.xz").write_bytes(lzma.compress(b"a,b\n"))
    server.files = {"1.tar.gz": (tmp_path / "repository").read_bytes(), "dev.csv": b"a,b\n"}
    download(f"{server.url}/1.tar.gz", digest(ours), tmp_path / ours.name)
    download(f"{server.url}/dev.csv", digest(tmp_path / "a/dev.csv.xz"), tmp_path / "dev.csv.xz")
    assert len(read_labelled("coarsewsd", [tmp_path / ours.name])) == 28
    assert pd.read_csv(tmp_path / "dev.csv.xz").columns.tolist() == ["a", "b"]


@pytest.mark.parametrize("name", ["coarsewsd", "semcor_wsi", "dwug_en"])
def test_a_file_of_another_layout_is_named(name, tmp_path):
    (tmp_path / "senses").mkdir()
    (tmp_path / SENSE_SETS[name].files[0]).write_text("no archive")
    with pytest.raises(InputError, match=f"is not laid out as {name}"):
        read(name, tmp_path)


def test_the_workflow_scores_what_a_user_gets_without_reading_a_corpus(tmp_path):
    write_archive(tmp_path / "data/senses/CoarseWSD-20.tar.xz", coarsewsd_files())
    agreement = {
        "datasets": ["coarsewsd", "coarsewsd_dev"],
        "ablation": True,
        "merge": [0.5],
        "encoders": [TINY],
    }
    run, config = (
        Run(tmp_path),
        {"regions": "best", "score": False, "data_dir": "data", "agreement": agreement},
    )
    assert not {"split_sentences", "regions"} & run.planned(**config)
    run(**config)
    rows, scores = read("coarsewsd", tmp_path / "data"), run.metrics()["value"]["coarsewsd"]
    model = SenseModel(choose_encoder(TINY, "en", precision="float32"), granularity="fine")
    rows["sense"] = model.fit_predict(Usages.from_frame(rows))
    expected = np.mean([adjusted_rand_score(own["gold"], own["sense"]) for _, own in rows.groupby("word")])
    assert scores["best+fine", "ari", "measured"] == pytest.approx(expected, abs=1e-5)
    assert scores["gold", "senses", "measured"] == 2 and scores["one-sense", "ari", "measured"] == 0
    for table, line in {
        "agreement": "| Ward with silhouette |",
        "development": "| coarse with bert",
        "ingredients": "| Substitutes |",
        "reliability": "| No known sense",
    }.items():
        assert line in (run.results / f"tables/{table}.md").read_text()


def test_tagged_usages_are_read_and_scored_words_are_left_out(tmp_path):
    with pytest.raises(InputError, match="corpora/semcor"):
        read_tagged(tmp_path)
    tagged = '<wf lemma="{0}" lexsn="1:05:00::">{0}s</wf>'
    sentence = f"<s><wf>All_the</wf>{tagged.format('bat')}{tagged.format('crane')}<punc>.</punc></s>"
    files = {
        "semcor/brown1/tagfiles/a.xml": f"<a>{sentence * 2}</a>",
        "wordnet/index.sense": "bat%1:06:00:: 00000007 1 0",
    }
    files |= {f"wordnet/data.{part}": "" for part in ("verb", "adj", "adv")}
    files["wordnet/data.noun"] = '00000007 06 n 01 bat 0 000 | a club; "he swung both bats"'
    for name, text in files.items():
        (tmp_path / "corpora" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "corpora" / name).write_text(text)
    rows = training_rows(read_tagged(tmp_path), {"crane"})
    assert [(row.text[row.start : row.end], row.gold[4:8]) for row in rows.itertuples()] == [
        ("bats", "1:05"),
        ("bats", "1:05"),
        ("bats", "1:06"),
    ]


def test_a_lens_learns_which_dimensions_tell_the_senses_of_words_that_it_never_saw():
    rng = np.random.default_rng(0)
    words, senses = np.arange(2400) // 12, np.arange(2400) // 6
    vectors = np.hstack([rng.normal(size=(400, 8))[senses], 2 * rng.normal(size=(2400, 16))])[:, None]
    space = Space(np.zeros((1, 24), "f4"), np.ones((1, 24), "f4"), np.zeros((1, 0, 24), "f4"), None, None)
    vectors = vectors.astype(np.float32)
    lens = fit_lens(vectors[:1800], pd.Series(words[:1800]), pd.Series(senses[:1800]), space, seed=0)
    pairs = np.triu(words[1800:, None] == words[1800:], 1)
    is_same = (senses[1800:, None] == senses[1800:])[pairs]
    before, after = (
        roc_auc_score(is_same, (points @ points.T)[pairs])
        for points in (lens.inputs(vectors[1800:]), lens(vectors[1800:]))
    )
    assert after > before + 0.05
