"""The scores of labelling with an inventory, and their rules."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import recall_score
from small_corpus import BANKS, TINY
from smoke_run import Run
from test_agreement import write_archive

from wordregions import Inventory, SenseModel
from wordregions.config.catalog import SENSE_SETS
from wordregions.encoders.models import choose_encoder
from wordregions.experiment.data.inventories import draw_examples, read_with_sense_keys, rows_and_pool
from wordregions.experiment.systems.inducers import usages_of
from wordregions.experiment.tasks.inventory import DRAWS


def test_no_example_is_scored(shared_data):
    frame, others = draw_examples(*rows_and_pool("dwug_de_sense", [shared_data / "senses/dwug_de.tar.xz"]), 0)
    assert set(frame.groupby(["word", "sense"]).size()) == {3}
    assert (
        others.merge(frame, left_on=["word", "text"], right_on=["word", "example"]).empty
        and len(others) > 500
    )


def test_semcors_keys_are_wordnets(shared_data):
    rows = read_with_sense_keys("semcor_wsi_dev", [shared_data / SENSE_SETS["semcor_wsi_dev"].files[0]], 20)
    listed = Inventory.wordnet().to_frame(rows["word"].unique())
    assert rows["word"].nunique() == 20 and rows["gold"].isin(listed["sense"]).all()


def test_the_workflow_scores_the_keys_that_a_user_gets(tmp_path):
    texts, files = [each.lower().replace(".", " .") for each in BANKS], {}
    for split, step in [("train", 0), ("test", 1)]:
        own = list(enumerate(texts))[step::2]
        lines = [f"{text[: text.index('bank')].count(' ')}\t{text}" for _, text in own]
        files[f"CoarseWSD-20/bank/{split}.data.txt"] = "\n".join(lines)
        files[f"CoarseWSD-20/bank/{split}.gold.txt"] = "\n".join(
            str(2 * number // len(texts)) for number, _ in own
        )
    write_archive(path := tmp_path / "data/senses/CoarseWSD-20.tar.xz", files)
    run = Run(tmp_path)
    run(regions="best", score=False, data_dir="data", inventories={"datasets": ["coarsewsd"]})
    recalls = []
    for draw in range(DRAWS):
        frame, rows = draw_examples(*rows_and_pool("coarsewsd", [path]), draw)
        model = SenseModel(
            choose_encoder(TINY, "en", precision="float32"), inventory=Inventory.from_frame(frame)
        )
        keys = pd.Series(model.fit(usages_of(rows)).concordance("bank")["key"]).fillna("none")
        recalls.append(recall_score(rows["gold"], keys, labels=["0", "1"], average="macro"))
    assert run.metrics().loc["coarsewsd", "best", "recall", "measured"]["value"] == pytest.approx(
        np.mean(recalls), abs=1e-5
    )
    assert "| Nearest mean of plain vectors" in (run.results / "tables/inventory.md").read_text()
