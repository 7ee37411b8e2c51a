"""Each tutorial's commands run, with the default encoder, on the speeches' sentences that have its words."""

import gzip
import json
import re
import shlex
from itertools import pairwise
from math import ceil

import pytest
from conftest import ROOT

from wordregions import Inventory
from wordregions.cli import main
from wordregions.corpus.documents import Document
from wordregions.corpus.text.splitting import split_sentences

SPEECHES = "sotu.jsonl.gz"
MOST_SENTENCES = 240  # for all of a tutorial's words
PINNED = "To such associations the Government might furnish circulating notes"  # the entry names its id


def commands(page):
    blocks = "".join(re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.S | re.M))
    lines = (shlex.split(line, comments=True) for line in blocks.replace("\\\n", " ").splitlines())
    return [line for line in lines if line]


def write_part(source, words, out):
    """Each word's sentences are spread over the years."""
    with gzip.open(source, "rt") as stream:
        speeches = list(map(json.loads, stream))
    sentences = [
        (number, text)
        for number, each in enumerate(speeches)
        for text, _ in split_sentences(Document(0, each["text"]))
    ]
    kept = {place for place, (_, text) in enumerate(sentences) if text.startswith(PINNED)}
    for word in words:
        found = [place for place, (_, text) in enumerate(sentences) if word in text.lower()]
        kept.update(found[:: ceil(len(found) * len(words) / MOST_SENTENCES)])
    with gzip.open(out, "wt") as stream:
        for number, speech in enumerate(speeches):
            if texts := [sentences[place][1] for place in sorted(kept) if sentences[place][0] == number]:
                print(json.dumps(speech | {"text": "\n\n".join(texts)}), file=stream)


def check_the_entry(path):
    """The corrections name senses by id, and would run as well on the wrong ones."""
    senses = Inventory.read(path).to_frame().groupby("definition")["example"].agg(" ".join).str.lower()
    assert senses["collateral for a debt"].startswith(PINNED.lower())
    assert senses["a public system of pensions and insurance"].count("social security") >= 3
    keys = Inventory.read(path).to_frame().set_index("definition")["sense"].to_dict()
    assert keys["a bond or share that can be traded"] == "security%1:21:04::"
    assert keys["a stake in a business or a place"] == "interest%1:21:03::"


@pytest.mark.parametrize(
    "page", sorted((ROOT / "docs/guides").glob("tutorial-*.md")), ids=lambda page: page.stem
)
def test_the_commands_run_and_write_their_files(page, shared_data, tmp_path, monkeypatch, capsys):
    lines = commands(page)
    pairs = [pair for line in lines for pair in pairwise(line)]
    words = {value.lower() for flag, value in pairs if flag == "--word"}
    assert words, "the part of the speeches is chosen by the tutorial's --word flags"
    write_part(shared_data / "corpora" / SPEECHES, words, tmp_path / SPEECHES)
    monkeypatch.chdir(tmp_path)
    for program, *arguments in lines:
        status, printed = main(arguments), capsys.readouterr()
        assert program == "wordregions" and status == 0 and any(printed), (
            f"{shlex.join(arguments)}: {printed.err}"
        )
    assert all((tmp_path / value).stat().st_size for flag, value in pairs if flag in ("--out", "--plot"))
    if page.stem == "tutorial-entry":
        check_the_entry("entries.json")
