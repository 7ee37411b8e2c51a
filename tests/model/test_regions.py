import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT

import wordregions
from wordregions import SenseModel, Usages
from wordregions.encoders import Occurrence, load_encoder
from wordregions.induction.clusterers import Setting

SETTING = Setting("dbscan", 0.3, 2)
TEXTS = {
    "plant": {
        "The power plant burns coal to make electricity.": 0,
        "A plant with green leaves and red flowers.": 1,
        "The leaves of this plant bear white flowers.": 1,
        "Spies plant evidence.": -1,
    },
    "factory": {"The factory makes steel.": -1, "A factory closed.": -1},
}


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


@pytest.fixture(scope="module")
def model(tiny_bert):
    rows = [(word, text, text.index(word), label) for word in TEXTS for text, label in TEXTS[word].items()]
    frame = pd.DataFrame(rows, columns=["word", "text", "start", "label"])
    usages = Usages.from_frame(frame.assign(end=frame["start"] + frame["word"].str.len()))
    return SenseModel(tiny_bert, clusterer=SETTING, space="raw").fit(usages, labels=frame["label"])


@pytest.fixture
def folder(tmp_path, model):
    model.save(tmp_path / "regions")
    return tmp_path / "regions"


def test_regions_read_back_largest_first(folder, model):
    regions = wordregions.load(folder)
    assert list(regions) == ["factory", "plant"]
    assert "PLANT" in regions and "tree" not in regions and 3 not in regions
    assert [(region.id, region.size, region.share) for region in regions["Plant"]] == [
        (0, 2, 0.5),
        (1, 1, 0.25),
    ]
    assert regions["plant"][1].examples == (model.usages_.occurrences()[0],)
    plant, factory = np.split(model.transform(model.usages_).astype(float), [4])
    assert regions.similarity("plant", "factory") == pytest.approx(
        cosine(plant[1:3].mean(0), factory.mean(0))
    )
    assert wordregions.load(folder.parent).clustering == SETTING
    with pytest.raises(KeyError, match="no regions for 'tree'"):
        regions.similarity("plant", "tree")


def test_context_selects_the_region(folder, tiny_bert):
    regions = wordregions.load(folder)
    botanical, industrial = regions["plant"]
    factory = regions["factory"][0].vector
    for text, region in (
        ("The power Plant burns coal.", industrial),
        ("The green plant has red flowers.", botanical),
    ):
        score = regions.similarity_in_context(text, (10, 15), "A factory", (2, 9))
        assert score == pytest.approx(cosine(region.vector, factory), abs=1e-6)
    own = load_encoder(tiny_bert, "cpu").encode([Occurrence("A mill", 2, 6)])[2, 0]
    score = regions.similarity_in_context("A mill", (2, 6), "A factory", (2, 9))
    assert score == pytest.approx(cosine(own, factory), abs=1e-4)


def test_reading_regions_imports_no_model_code(folder):
    code = "import sys, wordregions; wordregions.load(sys.argv[1])['plant']; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, folder], text=True).split()
    assert not {"torch", "transformers", "snakemake"} & set(modules)


def test_other_folders_are_refused_by_name(folder):
    header = json.loads((folder / "regions.json").read_text())
    (folder / "vectors.npy").write_bytes(b"")
    with pytest.raises(wordregions.InputError, match="is damaged"):
        wordregions.load(folder)
    (folder / "regions.json").write_text(json.dumps(header | {"format_version": 99}))
    with pytest.raises(wordregions.InputError, match="format version 99"):
        wordregions.load(folder)
    with pytest.raises(wordregions.InputError, match="not a regions folder"):
        wordregions.load(folder / "absent")


def test_format_version_2_opens_whole():
    folder = ROOT / "tests/data/regions-v2"
    regions = wordregions.load(folder)
    assert (list(regions), regions.language, regions.encoder.layers) == (["café", "plant"], "en", (1, 2))
    first, second = regions["plant"]
    assert (first.frequency, first.size, first.share, first.extent, first.name) == (40, 3, 0.75, 30, "tree")
    assert second.examples == (Occurrence("The plant burns coal.", 4, 9),)
    assert (first.vector.tolist(), second.vector.tolist()) == ([0, 1], [1, 0])
    assert regions.inclusion("café", "plant") == 1 and regions.measures.space.level(0.25) == 0.25
    assert regions.profile("plant").slots.tolist() == [[0, 1]] * 5
    model = SenseModel.load(folder)
    rows = model.usages_.rows["plant"]
    assert model.labels_[rows].tolist() == [1] and model.usages_[rows].occurrences() == list(second.examples)


def test_format_version_1_opens_whole():
    regions = wordregions.load(ROOT / "tests/data/regions-v1")
    assert (list(regions), regions.encoder.layers, regions.clustering) == (["café", "plant"], (2,), SETTING)
    assert regions.encoder.model == "google/bert_uncased_L-2_H-128_A-2"
    first, second = regions["plant"]
    assert (first.frequency, first.size, first.share, second.id, second.size) == (40, 2, 0.5, 1, 1)
    assert second.examples == (Occurrence("The plant burns coal.", 4, 9),)
    assert (first.vector.tolist(), second.vector.tolist()) == ([0, 3], [1, 0])
    assert regions["café"][0].examples == ()
