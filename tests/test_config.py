import re

import pytest
import yaml
from conftest import ROOT
from snakemake.utils import update_config

from wordregions import InputError
from wordregions.config import validate


def with_override(text):
    values = yaml.safe_load((ROOT / "config.yaml").read_text())
    update_config(values, yaml.safe_load(text) or {})
    return validate(values)


def test_yaml_shows_every_key_and_its_default():
    def keys(values):
        return {key: keys(value) if isinstance(value, dict) else None for key, value in values.items()}

    assert keys(with_override("").model_dump()) == keys(yaml.safe_load((ROOT / "config.yaml").read_text()))
    assert with_override("").model_dump() == validate({}).model_dump()


def test_every_key_has_a_comment():
    lines = (ROOT / "config.yaml").read_text().splitlines()
    assert not [line for line in lines if line.strip() and not re.search(r"(^| )# \S", line)]


@pytest.mark.parametrize("path", sorted((ROOT / "configs").glob("*.yaml")), ids=lambda path: path.stem)
def test_shipped_configs_are_valid(path):
    assert with_override(path.read_text()).run == path.stem


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("max_ocurrences: 5", "max_ocurrences: unknown key; did you mean max_occurrences?"),
        (
            "sweep: {radius: [1]}",
            "sweep.radius: unknown key; the keys here are eps, euclidean_eps, min_pts, k",
        ),
        ("sweep: {eps: [0.1, -1]}", "sweep.eps.1: Input should be greater than 0 (found -1)"),
        ("sweep: {k: []}", "sweep.k: "),
        ("max_occurrences: yes", "max_occurrences: expected a number"),
        ("encoder: {layer: 8}", "encoder.layer: 8 is not among encoder.layers"),
        ("encoder: {device: gpu}", "encoder.device: "),
        ("words: {extra: [plant, no]}", "words.extra.1: expected text"),
        ("words: {files: absent.txt}", "words.files.0: no such file"),
        ("similarity: {dev: [simlex]}", "similarity.dev: 'simlex' is not one of ws353"),
        ("data_dir: absent", "data_dir: no folder at absent"),
        ("run: reference", "run: `reference` is the folder"),
        ("work_dir: 'w{x}'", "work_dir: Snakemake cannot use a path with braces"),
        ("figures: {words: [_]}", "figures.words.0: expected a word"),
        ("best: {slots: {kind: a word}}", "best.slots.kind: expected a sentence with {word} and one [MASK]"),
        ("best: {benchmarks: [bibless]}", "best.benchmarks: bibless takes its validation split from wbless"),
        ("best: {recipe: {merge: [0.2, 2]}}", "best.recipe.merge.1: "),
        ("score: false", "score: false needs `regions: best`"),
        ("cap_study: {datasets: [bless]}", "cap_study.datasets.0: 'bless' is not one of ws353, simlex"),
        ("{regions: best, cap_study: {datasets: [mc]}}", "cap_study: it studies the paper's methods"),
        (
            "{score: false, cap_study: {datasets: [mc]}, words: {top: 5}}",
            "score: false needs `regions: best`",
        ),
        ("run: ../up", "run: "),
        ("corpus: my.txt", "corpus: expected a section with the keys source, "),
    ],
)
def test_a_bad_key_or_value_is_named(override, message):
    with pytest.raises(InputError, match=re.escape(message)):
        with_override(override)


def test_values_as_yaml_and_the_command_line_give_them():
    config = with_override("{sweep: {eps: 1e-2}, corpus: {articles: 'null'}, max_occurrences: '7'}")
    assert (config.sweep.eps, config.corpus.articles, config.caps()) == ([0.01], None, [1, 2, 5, 7])
