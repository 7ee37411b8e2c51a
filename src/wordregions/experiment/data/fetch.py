"""Download a pinned file and check its hash."""

import hashlib
import lzma
import tarfile
from pathlib import Path

import pooch

from wordregions.errors import InputError
from wordregions.experiment.data import sources
from wordregions.files import StrPath, atomic, sha256

ATTEMPTS = 3


def digest(path: StrPath) -> str:
    """A file's SHA-256. For one that has been packed more than once, that of what is read from it."""
    if str(path).endswith(".csv.xz"):
        return hashlib.sha256(lzma.decompress(Path(path).read_bytes())).hexdigest()
    if Path(path).name in sources.ARCHIVES:
        members = sources.archive_files(path)
    elif str(path).endswith("test_data.tar.gz"):
        members = {file.name: xml.read() for file, xml in sources.xml_files(path)}
    else:
        return sha256(path)
    listing = "".join(f"{hashlib.sha256(members[name]).hexdigest()}  {name}\n" for name in sorted(members))
    return hashlib.sha256(listing.encode()).hexdigest()


def download(url: str, expected: str | None, out: StrPath) -> None:
    """Retry a broken transfer. `out` appears only when it is whole and has the `expected` digest, if any."""
    with atomic(out) as draft:
        depot = pooch.create(draft.parent, "", registry={draft.name: None}, urls={draft.name: url})
        depot.retry_if_failed = ATTEMPTS - 1
        try:
            depot.fetch(draft.name)
            if draft.name.endswith(".csv.xz") and url.endswith(".csv"):  # kept packed, as in a data_dir
                draft.write_bytes(lzma.compress(draft.read_bytes()))
            found = digest(draft)
        except (OSError, EOFError, tarfile.TarError, lzma.LZMAError) as error:
            raise InputError(f"cannot download {url}: {error}. With a local copy, set data_dir") from error
        if expected not in (None, found):
            raise InputError(f"{url} has the wrong hash: expected SHA-256 {expected}, found {found}")


def _snapshot_file(name: str) -> tuple[str, str]:
    """The address of a Wikipedia file, and the hash that the hub lists for it at the pinned commit."""
    import huggingface_hub as hub

    place: dict = {"repo_type": "dataset", "revision": sources.SNAPSHOT_REVISION}
    try:
        [info] = hub.get_paths_info(sources.SNAPSHOT_REPO, [name], **place)
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        raise InputError(
            f"cannot reach {sources.SNAPSHOT_REPO} on the Hugging Face hub: {error}. "
            "With a local corpus, set corpus.source or data_dir"
        ) from error
    assert isinstance(info, hub.RepoFile) and info.lfs
    return hub.hf_hub_url(sources.SNAPSHOT_REPO, name, **place), info.lfs.sha256


def _address(name: str, mirror: str | None) -> str:
    return f"{mirror.rstrip('/')}/{name}" if mirror else sources.address(name)


def fetch(name: str, out: StrPath, mirror: str | None = None) -> None:
    """Download the file `name`; a benchmark or ELMo comes from `mirror` if one is given."""
    if name.startswith("wikipedia/"):
        download(*_snapshot_file(name.removeprefix("wikipedia/")), out)
    elif name in sources.ELMO_ORIGINAL:
        try:
            download(_address(name, mirror), None, out)
        except InputError as error:
            advice = "To skip ELMo: --config elmo='{model: null}'"
            raise InputError(f"{error} or elmo.model. {advice}") from error
    else:
        download(_address(name, mirror), sources.pins()[name], out)
