"""Look up words in Princeton's WordNet 3.0, which is downloaded once."""

import io
import logging
import re
import tarfile
from collections import defaultdict
from functools import cache
from pathlib import Path

from wordregions.errors import InputError
from wordregions.files import atomic, cache_folder, lock
from wordregions.inventory.listed import Example, Listed

# Debian's packages are small and have fixed hashes. They move to its archive when their release is retired.
SITES = ("https://deb.debian.org/debian", "https://archive.debian.org/debian")
PACKAGES = {
    "wordnet-base_3.0-37_all.deb": "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752",
    "wordnet-sense-index_3.0-37_all.deb": "b22c7d3100470d90f812acc224718e4bd362d7ca427766fa3e11013c8c7895cf",
}
FILES = ("data.noun", "data.verb", "data.adj", "data.adv", "index.sense")
# By the first digit of a sense key.
_PARTS = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
_DATA = dict(zip(["noun", "verb", "adjective", "adverb"], FILES, strict=False))
_MEMBER_HEADER = 60  # bytes before each file in a Debian package

log = logging.getLogger(__name__)


def _download(name: str, digest: str, folder: Path) -> bytes:
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    for site in SITES:
        try:
            return Path(
                pooch.retrieve(f"{site}/pool/main/w/wordnet/{name}", digest, name, folder)
            ).read_bytes()
        except (OSError, ValueError) as error:
            failure = error
    raise InputError(
        f"WordNet cannot be downloaded ({failure}). Without a network, put its files "
        f"{', '.join(FILES)} into {folder}"
    )


def fetch() -> Path:
    """The folder that has the FILES."""
    folder = cache_folder() / "wordnet-3.0"
    if all((folder / name).is_file() for name in FILES):
        return folder
    with lock(folder / "download.lock"):
        log.info("Downloading WordNet 3.0, 8 MB, into %s", folder)
        for name, digest in PACKAGES.items():
            package = _download(name, digest, folder)
            start = package.index(b"data.tar.xz") + _MEMBER_HEADER
            with tarfile.open(fileobj=io.BytesIO(package[start:])) as archive:
                for member in archive:
                    file = Path(member.name).name
                    if file in (*FILES, "copyright") and (content := archive.extractfile(member)):
                        with atomic(folder / file) as draft:
                            draft.write_bytes(content.read())
    return folder


@cache
def _index(folder: Path) -> dict[str, list[str]]:
    """Each lemma's lines: a sense key, the place of its synset, its number and its count in SemCor."""
    lines = defaultdict(list)
    for line in (folder / "index.sense").read_text(encoding="utf-8").splitlines():
        lines[line.partition("%")[0]].append(line)
    return lines


def _sense(folder: Path, word: str, key: str, offset: int) -> Listed:
    pos = _PARTS[key.partition("%")[2][0]]
    with (folder / _DATA[pos]).open("rb") as data:
        data.seek(offset)
        head, _, gloss = data.readline().decode().partition("|")
    _, _, _, count, *fields = head.split()
    members = [re.sub(r"\(.*", "", each).replace("_", " ") for each in fields[: 2 * int(count, 16) : 2]]
    definition = re.split(r'[;:,]\s*(?:e\.g\.,? *)?"', gloss)[0]
    return Listed(
        word,
        key,
        definition.strip("; \n"),
        pos,
        examples=tuple(map(Example, re.findall('"([^"]+)"', gloss[len(definition) :]))),
        synonyms=tuple(each for each in members if each.lower() != word),
    )


def senses_of(word: str) -> list[Listed]:
    """Of a folded word: its nouns, verbs, adjectives and adverbs, each in WordNet's order."""
    folder, order = fetch(), list(_DATA)
    lines = [line.split() for line in _index(folder).get(word.replace(" ", "_"), [])]
    numbered = [(_sense(folder, word, key, int(offset)), int(number)) for key, offset, number, _ in lines]
    return [sense for sense, _ in sorted(numbered, key=lambda pair: (order.index(pair[0].pos), pair[1]))]


def words() -> list[str]:
    return [lemma.replace("_", " ") for lemma in _index(fetch())]
