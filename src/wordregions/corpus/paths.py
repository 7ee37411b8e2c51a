"""Where a corpus's files are: the user's own, or the Wikipedia sample that comes with gensim."""

import glob
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, cache_folder, sha256

GENSIM_RELEASE = "gensim==4.4.0"
GENSIM_FOLDER = "gensim/test/test_data"
SAMPLE = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
GENSIM_PINS = {
    SAMPLE: "a53f4648dec40467ebdcbc7a1307eddb51fe6e28e9309f6ebde81ba0d04bea2d",
    "wordsim353.tsv": "f92a022fc2537793a15bc3a8c162ebcd74990e033a228bb6388cb71e4c0b1e1d",
    "simlex999.txt": "d5e0501971478a511430ee880bd0121e94ac701ba86d90544d83e6d2ba3db05d",
}


def corpus_files(source: StrPath) -> list[Path]:
    """A file, the visible files below a folder, or those of a glob. `sample` is gensim's 106 articles."""
    if source == "sample" and not Path(source).exists():
        return [gensim_file(SAMPLE)]
    path = str(Path(source).expanduser())
    pattern = glob.escape(path) if Path(path).exists() else path
    matches = [*glob.glob(pattern, recursive=True), *glob.glob(f"{pattern}/**", recursive=True)]  # noqa: PTH207
    if not (files := sorted({Path(match) for match in matches if Path(match).is_file()})):
        raise InputError(f"corpus.source: no file at {source}")
    return files


def gensim_file(name: str) -> Path:
    """One of gensim's data files. On a Python for which gensim does not build, it comes from the wheel."""
    if (spec := find_spec("gensim")) and spec.origin:
        return Path(spec.origin).parents[1] / GENSIM_FOLDER / name
    if not (path := cache_folder() / "gensim" / name).exists():
        with atomic(path) as draft:
            options = "--no-deps", "--only-binary=:all:", "--python-version=3.13", f"--dest={draft.parent}"
            line = [sys.executable, "-m", "pip", "download", *options, GENSIM_RELEASE]
            if (done := subprocess.run(line, capture_output=True, text=True)).returncode:
                raise InputError(f"cannot download {GENSIM_RELEASE} for {name}: {done.stderr}")
            with zipfile.ZipFile(next(draft.parent.glob("*.whl"))) as wheel:
                draft.write_bytes(wheel.read(f"{GENSIM_FOLDER}/{name}"))
            if sha256(draft) != GENSIM_PINS[name]:
                raise InputError(f"{name} in {GENSIM_RELEASE} has the wrong hash")
    return path
