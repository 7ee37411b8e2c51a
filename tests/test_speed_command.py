"""The benchmarks still run, and still agree with their peers. No time is checked."""

import json
import os
import subprocess
import sys

from conftest import ROOT


def test_the_benchmarks_need_no_snakemake_and_no_download(tmp_path):
    absent = ["snakemake", "gensim", "onnx", "mwxml", "sentencex", "pydantic"]
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules.update(dict.fromkeys({absent}))")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    environment.pop("ALLENNLP_PYTHON", None)
    options = "--random", "--sentences=8", "--rounds=1", "--largest=3000", "--words=50", f"--out={tmp_path}"
    command = [sys.executable, ROOT / "benchmarks/speed.py", *options]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    parts = json.loads((tmp_path / "speed-cpu.json").read_text())
    assert list(parts) == [
        "annotating",
        "first_senses",
        "building",
        "encoding",
        "int8",
        "elmo",
        "clustering",
        "mixtures",
        "corpus",
        "lookup",
        "store",
        "finding",
    ]
    assert all(row["Agreement"].startswith("same labels") for row in parts["clustering"]["rows"])
    assert [row["Agreement"] for row in parts["store"]["rows"][:3]] == ["same answers"] * 3
    assert parts["corpus"]["rows"][0]["wordregions"] == "not run"
    assert "random weights" in (tmp_path / "speed-cpu.md").read_text()
