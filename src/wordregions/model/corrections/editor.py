"""A model's list of corrections: add to it, take a step back, and make the model that it gives."""

import logging
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from wordregions.errors import InputError, UnknownWord
from wordregions.model.completing import with_vectors
from wordregions.model.corrections.correction import TYPED, Correction, id_from
from wordregions.model.corrections.locate import Needless, by_anchors
from wordregions.model.corrections.steps import apply
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.summary import summarise

log = logging.getLogger(__name__)


class Resting(InputError):
    """A correction cannot be undone, because a `later` one rests on it."""

    def __init__(self, later: Correction, undone: Correction) -> None:
        super().__init__(f"`{later}` rests on `{undone}`; undo that first")
        self.later = later


def _holds_a_moved_line(labelling: Labelling, later: Correction, undone: Correction) -> bool:
    """Whether `later` pins a line in the sense to which `undone` had moved it."""
    keys = set(later.line.split()) & set(undone.line.split()) & labelling.word.row_of_key.keys()
    senses = {labelling.labels[labelling.word.row_of_key[key]] for key in keys}
    return later.edit == "pin" and bool(senses - set(later.senses))


class Editor:
    """The lexicon that it is given never changes, so an error leaves nothing half done."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.regions = lexicon, lexicon.regions
        self.corrections = list(lexicon.corrections)
        self.labellings: dict[str, Labelling] = {}
        self.notes: list[str] = []

    def stored(self, word: str) -> str:
        """A word that the model lacks stays as it is."""
        return self.regions.headword(word) if word in self.regions else word

    def labelling(self, word: str) -> Labelling:
        """The word after its corrections so far."""
        if (word := self.regions.headword(word)) not in self.labellings:
            self.labellings[word] = labelling = Labelling(self.lexicon[word])
            for correction in self.corrections:
                if correction.word == word and not correction.waiting:
                    apply(labelling, correction)
        return self.labellings[word]

    def add(self, correction: Correction) -> None:
        """Its senses have the ids of this model."""
        labelling = self.labelling(correction.word)
        word = labelling.word
        if correction.edit in ("split", "move", "new") and len(word.usages) and not word.has_vectors:
            log.info("Encoding the lines of %s, whose vectors were not saved.", word.word)
            labelling.word = with_vectors(word, self.lexicon)
        applied = apply(labelling, correction)
        earlier = [each.id for each in self.corrections if each.word == applied.word]
        self.corrections.append(replace(applied, id=applied.id or id_from(earlier, applied.record())))
        if outside := len(labelling.moved_outside.keys() & applied.line.split()):
            lines = "The line" if len(applied.usage) == 1 else f"{outside:,} of the lines"
            self.notes.append(
                f"{lines} of `{applied}`: not in this build's sample. Tagging still follows it."
            )

    def keep(self, correction: Correction, cause: Exception) -> None:
        """Each later build tries it again."""
        self.corrections.append(replace(correction, waiting=str(cause)))
        self.notes.append(f"The correction `{correction}` is kept, but not applied: {cause}.")

    def add_saved(self, correction: Correction, may_wait: bool) -> None:
        """It may come from another build."""
        try:
            self.add(by_anchors(self.labelling(correction.word), correction))
        except (InputError, UnknownWord) as error:
            if not (may_wait or isinstance(error, Needless)):
                raise
            self.keep(correction, error)

    def add_new(self, corrections: Mapping[str, Correction], may_wait: bool = False) -> None:
        """Add those that the model does not have. The keys name them in an error."""
        known = {each.id for each in self.corrections}
        made = Counter((each.word, each.edit, each.senses) for each in self.corrections if not each.waiting)
        for place, correction in corrections.items():
            # A typed merge or split also stands for one that was made by a command.
            kind = self.stored(correction.word), correction.edit, correction.senses
            made[kind] -= 1
            is_bare = correction.id.startswith(TYPED) and correction.new is None
            if correction.id in known or (
                is_bare and correction.edit in ("merge", "split") and made[kind] >= 0
            ):
                continue
            known.add(correction.id)
            try:
                self.add_saved(correction, may_wait or bool(correction.waiting))
            except (InputError, UnknownWord) as error:
                raise InputError(f"{place}: {error}. Nothing was applied") from error

    def _place_of(self, word: str | None, step: int | str | None) -> int:
        places = [
            place for place, each in enumerate(self.corrections) if not word or each.word == self.stored(word)
        ]
        if not places:
            owner = f"{self.regions.headword(word)!r} has" if word else "there is"
            raise InputError(f"{owner} no correction to undo")
        named = {self.corrections[place].id: place for place in places}
        named |= {str(number): place for number, place in enumerate(places, 1)}
        if step is not None and str(step) not in named:
            raise InputError(
                f"a step is a correction's id, or its place from 1 to {len(places)}, not {step!r}"
            )
        return places[-1] if step is None else named[str(step)]

    def undo(self, word: str | None, step: int | str | None = None) -> None:
        """Each later correction of the word must still find its lines in the senses that it names."""
        place = self._place_of(word, step)
        self.corrections, (undone, *later) = self.corrections[:place], self.corrections[place:]
        if not undone.waiting:
            self.labellings.pop(undone.word, None)
            labelling = self.labelling(undone.word)
        for correction in later:
            if not (undone.waiting or correction.waiting) and correction.word == undone.word:
                try:
                    if by_anchors(labelling, correction).senses != correction.senses:
                        raise InputError("its lines are in other senses")
                    if _holds_a_moved_line(labelling, correction, undone):
                        raise InputError("it would move its line again")
                    correction = apply(labelling, correction)
                except InputError as error:
                    raise Resting(correction, undone) from error
            self.corrections.append(correction)

    def result(self) -> Lexicon:
        words = [summarise(each, self.lexicon.method, self.lexicon) for each in self.labellings.values()]
        for note in self.notes:
            log.warning("%s", note)
        return replace(self.lexicon.with_words(words), corrections=tuple(self.corrections))
