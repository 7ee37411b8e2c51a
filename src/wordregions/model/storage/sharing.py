"""Save into a folder that others may have corrected, or built again, since the model was read from it."""

import logging
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from wordregions.errors import InputError
from wordregions.model.corrections.correction import read_corrections
from wordregions.model.corrections.editor import Editor
from wordregions.model.corrections.rebuild import with_corrections
from wordregions.model.lexicon import Lexicon
from wordregions.model.storage.folder import Folder, stamp
from wordregions.model.storage.layout import CORRECTIONS, HEADER, WORDS
from wordregions.model.storage.reading import read

log = logging.getLogger(__name__)


class Visit(NamedTuple):
    """A folder as it was when a model last read it or wrote it."""

    source: object  # of the lexicon that was read from it, if one was
    header: tuple[int, ...]
    build: tuple[int, ...]
    corrections: frozenset[str]


def _ids(lexicon: Lexicon) -> frozenset[str]:
    return frozenset(each.id for each in lexicon.corrections)


@dataclass(frozen=True)
class Visits:
    """What a model has seen, by which it tells a correction that is new from one that was undone."""

    folders: dict[Path, Visit] = field(default_factory=dict)
    seen: frozenset[str] = frozenset()

    def having_seen(self, lexicon: Lexicon) -> "Visits":
        return replace(self, seen=self.seen | _ids(lexicon))

    def after(self, folder: Folder, lexicon: Lexicon, was_read: bool = False) -> "Visits":
        last = self.folders.get(folder.path.resolve())
        source = lexicon.source if was_read or (last and last.source is lexicon.source) else None
        visit = Visit(source, stamp(folder / HEADER), stamp(folder / WORDS), _ids(lexicon))
        return replace(self.having_seen(lexicon), folders=self.folders | {folder.path.resolve(): visit})

    def reconciled(self, ours: Lexicon, folder: Folder) -> Lexicon:
        """What to save, so that nothing in the folder is lost that this model has not undone itself."""
        visit = self.folders.get(folder.path.resolve())
        if not folder.has_model() or (visit and visit.header == stamp(folder / HEADER)):
            return ours
        try:
            theirs = read(folder.path)
        except InputError as error:
            return salvaged(ours, folder, error)
        undone_here, undone_there = (
            self.seen - _ids(ours),
            visit.corrections - _ids(theirs) if visit else set(),
        )
        corrections = [each for each in theirs.corrections if each.id not in undone_here]
        corrections += [each for each in ours.corrections if each.id not in _ids(theirs) | undone_there]
        is_being_corrected = visit and visit.source is ours.source and visit.corrections != _ids(ours)
        if visit and is_being_corrected and visit.build != stamp(folder / WORDS):
            log.warning("%s has been built again, so the corrections go to its new senses.", folder.path)
            if theirs.method.is_like(ours.method):
                theirs = replace(theirs, method=replace(theirs.method, runtime=ours.method.runtime))
            return with_corrections(theirs, corrections, earlier=ours)
        if taken := len({each.id for each in corrections} - _ids(ours)):
            log.info("Corrections that are kept from %s: %d.", folder.path, taken)
        return with_corrections(ours, corrections, earlier=theirs)


def salvaged(lexicon: Lexicon, folder: Folder, damage: InputError) -> Lexicon:
    """With the corrections of a folder whose model cannot be opened."""
    log.warning("The earlier senses are replaced, because %s", damage)
    editor = Editor(lexicon)
    if (folder / CORRECTIONS).is_file():
        editor.add_new(read_corrections(folder / CORRECTIONS), may_wait=True)
    return editor.result()
