"""One small file of each kind that linguists have, with its right count."""

import json

import pytest
from conftest import ROOT

from wordregions import find

CASES = json.loads((ROOT / "tests/data/files.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_each_kind_gives_its_usages(case, tmp_path):
    path = tmp_path / case["file"]
    path.write_bytes(case["text"].encode(case.get("encoding", "utf-8")))
    usages = find(path, [case["word"]], case["language"], **case.get("options", {})).to_frame()
    assert len(usages) == case["count"], case["why"]
    assert "absent" not in case or not any(case["absent"] in text for text in usages["text"])
    assert {name: usages[name][0] for name in case.get("expect", {})} == case.get("expect", {})
