"""Fit the spaces that the package ships."""

from collections.abc import Sequence
from pathlib import Path

from wordregions.corpus.formats.source import Source
from wordregions.corpus.order import in_settled_order
from wordregions.corpus.search.corpus import Corpus
from wordregions.corpus.text.segmenters import check_language
from wordregions.errors import InputError
from wordregions.experiment.encoded import Encoded
from wordregions.files import StrPath
from wordregions.induction.background import QUICK_OCCURRENCES, QUICK_WORDS, describe
from wordregions.induction.recipe import Recipe
from wordregions.induction.samples import Sample, Sampler

_SENTENCE = "# text = "


def _treebank_words(path: StrPath, encoded: Encoded) -> list[Sample]:
    """A background from a treebank of Universal Dependencies, whose file's name starts with its language."""
    with Source(Path(path)).open() as stream:
        texts = [line.removeprefix(_SENTENCE) for line in stream if line.startswith(_SENTENCE)]
    with Corpus.of(in_settled_order(texts), check_language(Path(path).name)) as corpus:
        usages = corpus.background(QUICK_WORDS, QUICK_OCCURRENCES)
    return list(Sampler(usages, encoded.templates).samples(encoded.source))


def write_space(encoded: Encoded, treebanks: Sequence[StrPath], out: StrPath) -> None:
    """With `treebanks`, the space serves every language but English."""
    if not encoded.inputs.background:
        raise InputError("a space needs `regions: best`, with `best.background.source: corpus`")
    recipe, language = Recipe(**encoded.options["recipe"]), encoded.options["language"]
    background = encoded.background(recipe)
    if treebanks:
        words = [word for path in treebanks for word in _treebank_words(path, encoded)]
        background, language = background.for_other_languages(words, recipe), "mul"
    background.save(out, describe(encoded.source.settings, language, recipe, encoded.templates))
