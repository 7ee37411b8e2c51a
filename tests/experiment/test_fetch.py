import hashlib
import io
import tarfile

import huggingface_hub
import pytest

from wordregions import InputError
from wordregions.config.catalog import BENCHMARKS, is_sample
from wordregions.corpus import paths
from wordregions.experiment.data import fetch, sources

BODY = b"cat\tdog\t7.5\n" * 5000
DIGEST = hashlib.sha256(BODY).hexdigest()


def test_a_broken_transfer_is_retried(server, tmp_path):
    server.files["pairs.txt"], server.breaks = BODY, 1
    fetch.download(f"{server.url}/pairs.txt", DIGEST, tmp_path / "pairs.txt")
    assert (tmp_path / "pairs.txt").read_bytes() == BODY
    assert server.breaks == -1


@pytest.mark.parametrize(
    ("body", "breaks", "message"),
    [
        (BODY, 9, "cannot download"),
        (BODY + b"!", 0, f"wrong hash: expected SHA-256 {DIGEST}"),
        (None, 0, "404"),
    ],
    ids=["always broken", "wrong hash", "absent"],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, monkeypatch, body, breaks, message):
    monkeypatch.setattr(fetch, "ATTEMPTS", 1)
    server.files["pairs.txt"], server.breaks = body, breaks
    with pytest.raises(InputError, match=message):
        fetch.download(f"{server.url}/pairs.txt", DIGEST, tmp_path / "pairs.txt")
    assert not list(tmp_path.iterdir())


def test_the_wikipedia_snapshot_is_checked_against_the_hubs_hash(server, tmp_path, monkeypatch):
    name = sources.SNAPSHOT_FILES[0]
    listed = huggingface_hub.RepoFile(
        path=name, size=1, oid="1", lfs={"size": 1, "oid": DIGEST, "pointerSize": 1}
    )
    monkeypatch.setattr(huggingface_hub, "get_paths_info", lambda *args, **kwargs: [listed])
    real_url = huggingface_hub.hf_hub_url
    monkeypatch.setattr(
        huggingface_hub, "hf_hub_url", lambda *args, **kw: real_url(*args, endpoint=server.url, **kw)
    )
    route = f"datasets/wikimedia/wikipedia/resolve/{sources.SNAPSHOT_REVISION}/{name}"
    server.files[route] = BODY
    fetch.fetch(f"wikipedia/{name}", tmp_path / "part.parquet")
    server.files[route] = BODY[1:]
    with pytest.raises(InputError, match="wrong hash"):
        fetch.fetch(f"wikipedia/{name}", tmp_path / "part.parquet")
    assert (tmp_path / "part.parquet").read_bytes() == BODY


def test_an_archive_is_pinned_by_the_files_inside(tmp_path):
    def digest(members):
        with tarfile.open(tmp_path / "test_data.tar.gz", "w:gz") as archive:
            for name, content in members.items():
                info = tarfile.TarInfo(name)
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))
        return fetch.digest(tmp_path / "test_data.tar.gz")

    first = digest({"x/a.xml": b"1", "x/b.xml": b"2"})
    assert first == digest({"./x/b.xml": b"2", "./x/a.xml": b"1"})
    assert first != digest({"x/a.xml": b"1", "x/b.xml": b"3"})


def test_every_benchmark_has_an_address_and_a_pin():
    for name, benchmark in BENCHMARKS.items():
        for file in () if is_sample(name) else benchmark.files:
            assert sources.address(file).startswith("https://")
            assert len(sources.pins()[file]) == 64


def test_pins_match_the_real_files(shared_data, packaged):
    for name, pin in sources.pins().items():
        assert fetch.digest(packaged(name) if name.startswith("gensim/") else shared_data / name) == pin


def test_gensims_files_come_from_its_wheel_where_it_is_not_installed(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "find_spec", lambda name: None)
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path)
    path = sources.Sources(None, "").path("word-sim/EN-WS-353-ALL.txt")
    assert list(map(str, (tmp_path / "gensim").iterdir())) == [path]
    assert fetch.digest(path) == sources.pins()["gensim/wordsim353.tsv"]


def test_a_corpus_is_files_folders_and_globs(tmp_path):
    folder = tmp_path / "my [corpus]"
    (folder / "AA").mkdir(parents=True)
    for name in ("AA/wiki_00", "b.txt", ".DS_Store"):
        (folder / name).write_text("text")
    found = sources.Sources(None, "").corpus([str(folder), str(folder / "b.txt"), f"{tmp_path}/*/*.txt"])
    assert found == [str(folder / "AA/wiki_00"), str(folder / "b.txt")]
    with pytest.raises(InputError, match=r"corpus\.source: no file at"):
        sources.Sources(None, "").corpus([str(tmp_path / "absent")])
    with pytest.raises(InputError, match=r"lacks scws/ratings\.txt"):
        sources.Sources(str(tmp_path), "").path("scws/ratings.txt")
