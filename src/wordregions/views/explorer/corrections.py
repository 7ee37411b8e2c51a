"""What the page must know to show a correction as `wordregions edit --apply` will make it."""

from contextlib import suppress

from wordregions.errors import InputError
from wordregions.induction.linkage import FEWEST_MEMBERS
from wordregions.model.corrections.correction import Correction
from wordregions.model.corrections.editor import Editor
from wordregions.model.corrections.steps import apply
from wordregions.model.lexicon import Lexicon

FEWEST_TO_SPLIT = 2 * FEWEST_MEMBERS  # different lines
PREVIEWED = 200  # the commonest words of a page, whose splits are worked out as it is written


def previews(lexicon: Lexicon, word: str) -> dict[int, list[int]]:
    """For each sense that can be split, the rows that would leave it."""
    labelling, leaving = Editor(lexicon).labelling(word), {}
    for sense in labelling.ids:
        with suppress(InputError):  # too few of its lines differ
            new = labelling.unused_id
            apply(labelling, Correction(word, "split", (sense,)))
            leaving[sense] = labelling.rows_in(new).tolist()
    return leaving


def named(lexicon: Lexicon, word: str) -> list[int]:
    """The senses that have a name from the user."""
    is_corrected = any(each.word == word for each in lexicon.corrections)
    return list(Editor(lexicon).labelling(word).names) if is_corrected else []
