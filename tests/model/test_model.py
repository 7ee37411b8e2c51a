"""`SenseModel`, with the default encoder and with a tiny one."""

import copy
import shutil

import numpy as np
import pandas as pd
import pytest
from corrected import tagged
from sklearn.base import clone
from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import make_pipeline
from small_corpus import BANKS, HOSTILE, TINY

import wordregions
from wordregions import InputError, SenseModel, UnknownWord, Usages, find
from wordregions.encoders import load_encoder
from wordregions.encoders.models import DEFAULT_REVISIONS, ENGLISH, MULTILINGUAL, model_folder
from wordregions.induction.background import Background
from wordregions.induction.recipe import GRANULARITIES, TEMPLATES

MORE_RIVERS = [
    "Reeds covered the bank of the lake.",
    "The flood washed away part of the east bank of the river.",
    "They camped on a grassy bank beside the creek.",
    "A path follows the left bank of the Rhine.",
    "The ferry took us to the south bank of the river.",
]


@pytest.fixture(scope="module")
def usages():
    return find(pd.DataFrame({"text": BANKS, "sense": ["money"] * 8 + ["river"] * 6}), ["bank"])


@pytest.fixture(scope="module")
def model(usages):
    return SenseModel().fit(usages)


def test_a_list_of_texts_gets_labels_and_new_texts_get_the_same(model):
    assert model.labels_.tolist() == [0] * 8 + [1] * 6
    assert model.senses("BANK")[["id", "size"]].to_numpy().tolist() == [[0, 8], [1, 6]]
    assert model.senses("bank")["share"].sum() == pytest.approx(1) and model.senses("bank")["name"].all()
    texts = [
        "We walked down the bank to the river.",
        "The bank froze my account.",
        "Pilots bank the plane to turn.",
    ]
    assert model.predict(find(texts, ["bank"])).tolist() == [1, 0, -1]


def test_a_word_that_was_not_fitted_has_no_known_sense(model, caplog):
    assert model.predict(find(["The bank by the river pays interest."], ["river"])).tolist() == [-1]
    assert "river" in caplog.text
    with pytest.raises(UnknownWord, match="did you mean bank"):
        model.senses("bnak")


def test_vectors_lie_around_their_senses_vectors(model, usages):
    points, centres = model.transform(usages), [each.vector for each in model.regions_["bank"]]
    np.testing.assert_allclose(np.linalg.norm(points, axis=1), 1, atol=1e-5)
    assert (points @ np.transpose(centres)).argmax(axis=1).tolist() == model.labels_.tolist()
    assert model.transform(usages[:0]).shape == (0, 1536) and model.predict(usages[:0]).shape == (0,)


def test_senses_depend_neither_on_other_words_nor_on_the_order(model):
    mixed = find(BANKS, ["bank", "river", "the"])[::-1]
    among = SenseModel().fit(mixed)
    assert among.labels_[mixed.rows["bank"]].tolist() == model.labels_.tolist()[::-1]
    pd.testing.assert_frame_equal(among.senses("bank"), model.senses("bank"), atol=0.05)


def test_a_saved_model_keeps_every_usage_and_opens_elsewhere(model, usages, tmp_path):
    model.save(tmp_path / "here")
    loaded = SenseModel.load(shutil.move(tmp_path / "here", tmp_path / "there"))
    assert loaded.labels_.tolist() == model.labels_.tolist() == tagged(loaded, usages).tolist()
    pd.testing.assert_frame_equal(loaded.senses(), model.senses())
    pd.testing.assert_frame_equal(
        loaded.usages_.to_frame(), usages.to_frame().rename(columns={"sense": "meta_sense"})
    )
    saved = pd.read_parquet(tmp_path / "there/usages.parquet")
    assert saved["sense"].tolist() == model.labels_.tolist() and saved["confidence"].between(0.5, 1).all()


def test_a_sense_keeps_its_id_when_it_becomes_the_largest(model, tmp_path):
    model.save(tmp_path / "regions")
    (tmp_path / "a.txt").write_text("\n".join(MORE_RIVERS + BANKS))
    regions = wordregions.build(tmp_path / "a.txt", tmp_path, ["bank", "river"])
    assert [(each.id, each.size) for each in regions["bank"]] == [(1, 11), (0, 8)]
    [tag] = regions.tag("We walked down the bank to the river.", "bank")
    assert tag.sense == 1 and tag.probabilities[1] == tag.confidence
    assert regions.neighbours("river")[0][0][:2] == ("bank", 1)
    assert regions.similarity("bank#1", "river") > regions.similarity("bank#0", "river")
    assert regions.similarity("bank#0", "bank#1") < 0.5


def test_a_sense_keeps_its_id_when_none_of_its_usages_is_sampled_again(model, tmp_path):
    model.save(tmp_path)
    others = find([*MORE_RIVERS, "The bank froze my account.", "Her bank pays no interest."], ["bank"])
    assert SenseModel.load(tmp_path).fit(others).labels_.tolist() == [1] * 5 + [0] * 2


def test_the_id_of_a_sense_that_has_gone_is_not_given_again(usages, tmp_path):
    model = SenseModel(TINY).fit(usages, labels=[0] * 8 + [1] * 6)
    model.fit(usages, labels=[0] * 14).save(tmp_path)
    assert (
        SenseModel.load(tmp_path).fit(usages, labels=[1] * 4 + [0] * 10).labels_.tolist()
        == [2] * 4 + [0] * 10
    )


@pytest.mark.parametrize(
    "clusterer",
    [
        KMeans(3, random_state=0),
        AgglomerativeClustering(np.int64(4)),
        make_pipeline(PCA(5, svd_solver="full"), KMeans(2, random_state=0)),
        GaussianMixture(2, covariance_type="diag", random_state=0),
    ],
    ids=lambda each: type(each).__name__,
)
def test_any_clusterer_labels_each_words_vectors(clusterer, tmp_path):
    usages = find(BANKS, ["bank", "fished"])
    model = SenseModel(TINY, clusterer=clusterer).fit(usages)
    assert not hasattr(clusterer, "n_features_in_") and model.senses("fished")["size"].tolist() == [1]
    expected = clusterer.fit_predict(model.transform(usages[usages.rows["bank"]]).astype(float))
    assert adjusted_rand_score(model.labels_[usages.rows["bank"]], expected) == 1
    assert model.senses("bank")["size"].is_monotonic_decreasing
    model.save(tmp_path)
    assert tagged(SenseModel.load(tmp_path), usages).tolist() == tagged(model, usages).tolist()


def test_the_papers_method_is_a_setting(usages, tiny_bert):
    clusterer = DBSCAN(0.15, min_samples=3, metric="cosine")
    model = SenseModel(tiny_bert, clusterer=clusterer, space="raw").fit(usages)
    vectors = load_encoder(tiny_bert).encode(usages.occurrences())[-1]
    expected = clusterer.fit_predict(vectors)
    assert 0 < (expected == -1).sum() < len(usages) and ((model.labels_ == -1) == (expected == -1)).all()
    assert adjusted_rand_score(model.labels_, expected) == 1
    np.testing.assert_allclose(
        model.regions_["bank"][0].vector, vectors[model.labels_ == 0].mean(axis=0), atol=2e-3
    )
    assert model.senses("bank")["share"].sum() == pytest.approx((expected != -1).mean())


def test_another_encoders_space_is_fitted_once_and_a_refit_encodes_nothing(usages, monkeypatch):
    model = SenseModel(TINY).fit(usages)
    monkeypatch.delattr(Background, "fit")
    assert SenseModel(TINY).fit(usages).labels_.tolist() == model.labels_.tolist()
    model.granularity = "fine"
    assert model.to_encode(usages) == (0, len(usages) + 6)
    assert model.fit(usages).regions_.measures.recipe == GRANULARITIES["fine"]


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_default_encoders_come_with_their_spaces(language, monkeypatch):
    monkeypatch.delattr(Background, "fit")
    encoder = SenseModel(language=language).fit(find(BANKS[:2], ["bank"])).regions_.encoder
    assert encoder.revision == DEFAULT_REVISIONS[encoder.model] and (encoder.model == ENGLISH) == (
        language == "en"
    )


def test_a_local_model_may_move_but_not_change(usages, tiny_bert, tmp_path):
    shutil.copytree(model_folder(tiny_bert.model, tiny_bert.revision), tmp_path / "project/bert")
    model = SenseModel(tmp_path / "project/bert").fit(usages)
    model.save(tmp_path / "project/senses")
    moved, expected = shutil.move(tmp_path / "project", tmp_path / "moved"), tagged(model, usages).tolist()
    assert tagged(SenseModel.load(moved / "senses"), usages).tolist() == expected
    apart = shutil.move(moved / "bert", tmp_path / "apart")
    with pytest.raises(InputError, match="which is gone"):
        tagged(SenseModel.load(moved / "senses"), usages)
    assert tagged(SenseModel.load(moved / "senses", apart), usages).tolist() == expected
    weights = bytearray((apart / "model.safetensors").read_bytes())
    weights[-100] ^= 1
    (apart / "model.safetensors").write_bytes(weights)
    changed = SenseModel.load(moved / "senses", apart)
    assert len(changed.senses())
    with pytest.raises(InputError, match="has changed"):
        tagged(changed, usages)


def test_a_notebook_shows_text_as_text():
    model = SenseModel(TINY)
    assert "not fitted" in repr(model) and not hasattr(model, "labels_")
    page = model.fit(find(HOSTILE[1:2], ["café"]))._repr_html_()
    assert "1 word with 1 sense" in page and "&lt;/script&gt;" in page and "<script" not in page


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda usages: SenseModel(granularity="medium"), "coarse or fine"),
        (lambda usages: SenseModel(clusterer="kmeans"), "fit_predict"),
        (lambda usages: SenseModel(recipe={"spilt": 1}), "no key 'spilt'"),
        (lambda usages: SenseModel(recipe={"merge": 50}), "merge must be a number from 0 to 1"),
        (lambda usages: SenseModel("./nowhere").fit(usages), "no folder at ./nowhere"),
        (lambda usages: SenseModel().fit(BANKS), "expected Usages"),
        (lambda usages: SenseModel().fit(usages[:0]), "no usages"),
        (lambda usages: SenseModel().predict(usages), "no senses yet"),
        (
            lambda usages: SenseModel(TINY, clusterer=KMeans(-1)).fit(usages),
            "fails on the 14 usages of 'bank'",
        ),
        (lambda usages: Usages.from_frame(BANKS), "need a DataFrame"),
    ],
)
def test_misuse_is_named(usages, call, message):
    with pytest.raises(InputError, match=message):
        call(usages)


def test_a_few_stray_usages_do_not_take_a_senses_id_elsewhere(usages):
    model = SenseModel().fit(usages)
    later = find(
        [*BANKS[:3], "The bank froze my account.", "Her bank pays no interest.", *MORE_RIVERS * 3], ["bank"]
    )
    assert model.fit(later, labels=["water"] * 3 + ["money"] * 2 + ["water"] * 15).labels_[3:6].tolist() == [
        0,
        0,
        1,
    ]


def test_metadata_that_parquet_cannot_hold_is_saved_as_text(usages, tmp_path):
    frame = usages.to_frame().assign(period=pd.cut(range(14), 2, precision=0), path=tmp_path)
    SenseModel(TINY).fit(Usages.from_frame(frame)).save(tmp_path)
    saved = SenseModel.load(tmp_path).usages_.to_frame()
    assert saved[["period", "path"]].iloc[-1].tolist() == [str(frame["period"][13]), str(tmp_path)]


def test_a_loaded_or_copied_model_fits_as_before_or_asks_for_its_clusterer(usages, tmp_path):
    model = SenseModel(TINY, granularity="fine", templates={}, recipe={"min_share": np.float32(0.25)}).fit(
        usages
    )
    model.save(tmp_path)
    for again in (SenseModel.load(tmp_path), copy.deepcopy(model)):
        assert (again.granularity, again.templates, again.recipe) == ("fine", {}, {"min_share": 0.25})
        assert again.fit(usages).labels_.tolist() == model.labels_.tolist()
    SenseModel(TINY, clusterer=KMeans(2)).fit(usages).save(tmp_path)
    with pytest.raises(InputError, match="does not keep its KMeans"):
        SenseModel.load(tmp_path).fit(usages)


@pytest.mark.parametrize("encoder", [None, "google-bert/bert-base-multilingual-cased", MULTILINGUAL])
def test_neither_inflection_nor_letter_case_changes_a_usages_sense(encoder, usages):
    frame = usages.to_frame()[["word", "text", "start", "end"]]
    parts = [each.parts(500) for each in usages.occurrences()]
    others = [
        frame.assign(
            text=[f"{before}{form}{after}" for before, _, after in parts], end=frame["start"] + len(form)
        )
        for form in ("banks", "BANK", "Bank")
    ]
    model = SenseModel(encoder, language="nl" if encoder else "en")
    labels = model.fit_predict(Usages.from_frame(pd.concat([frame, *others], ignore_index=True)))
    assert (labels.reshape(4, -1) == model.fit_predict(usages)).all()
    assert tagged(model, Usages.from_frame(others[1])).tolist() == tagged(model, usages).tolist()


def test_copies_of_a_sentence_neither_fill_the_sample_nor_change_the_senses(model):
    texts = [BANKS[0]] * 200 + BANKS
    assert sorted(find(texts, ["bank"], max_occurrences=100).to_frame()["text"]) == sorted(BANKS)
    padded = SenseModel().fit(find(texts, ["bank"]))
    assert padded.labels_.tolist() == [0] * 200 + model.labels_.tolist()
    assert padded.predict(find(["The bank froze my account."], ["bank"])).tolist() == [0]


def test_a_model_is_cloned_without_its_senses(usages):
    model = SenseModel(TINY, granularity="fine", clusterer=KMeans(2, random_state=0), recipe={"drop": 7}).fit(
        usages
    )
    twin = clone(model)
    assert not hasattr(twin, "labels_") and twin.clusterer is not model.clusterer
    assert twin.fit_predict(usages).tolist() == model.labels_.tolist()
    assert twin.set_params(clusterer=None).get_params() == model.get_params() | {"clusterer": None}
    with pytest.raises(InputError, match="no argument 'colour'"):
        twin.set_params(colour="red")


def test_a_saved_model_has_the_arguments_that_it_was_given(usages, tmp_path):
    templates = TEMPLATES | {"kind": "{word}, a kind of [MASK]."}
    given = {"granularity": "coarse", "recipe": {"merge": 0.9, "most_senses": 12}, "templates": templates}
    SenseModel(TINY, **given).fit(usages).save(tmp_path)
    assert SenseModel.load(tmp_path, device="cpu").get_params().items() >= (given | {"device": "cpu"}).items()
