"""The model in its folder, as the workbench reads and corrects it. The folder alone says what is true."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wordregions.corpus.lemmas.counting import lemma_of
from wordregions.corpus.text.function_words import stop_words
from wordregions.dictionary.entries import entry_of
from wordregions.dictionary.writing import WRITERS
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.model.attestation import SURE
from wordregions.model.corrections.correction import Correction, id_from
from wordregions.model.corrections.editor import Editor, Resting
from wordregions.model.lexicon import Lexicon
from wordregions.model.storage.folder import Folder, stamp
from wordregions.model.storage.layout import HEADER, WORDS
from wordregions.model.storage.reading import read
from wordregions.model.storage.writing import write
from wordregions.views.explorer.records import summary_of
from wordregions.views.workbench import history
from wordregions.views.workbench.parts import PARTS, Build


class Outdated(InputError):
    """The page asked for a change to a word that is no longer as it shows."""


class Desk:
    """For one thread at a time. A `version` changes with every save, and a `build` with the lines."""

    def __init__(self, path: StrPath) -> None:
        self.folder = Folder(path)
        self._version, self._build_id, lexicon = self._read()
        self._build = Build(lexicon)

    def _read(self) -> tuple[str, str, Lexicon]:
        def now() -> tuple[str, str, Lexicon]:
            header, words = stamp(self.folder / HEADER), stamp(self.folder / WORDS)
            return id_from(header), id_from(words or header), read(self.folder.path)

        return self.folder.steadily(now)

    def _current(self) -> Lexicon:
        """Reads the folder again if anyone has saved into it."""
        if self._version != id_from(stamp(self.folder / HEADER)):
            self._version, build_id, lexicon = self._read()
            if lexicon.saved and (earlier := self._build.lexicon.saved):
                lexicon.saved.take_over(earlier)
            if build_id != self._build_id:
                self._build_id, self._build = build_id, Build(lexicon)
            self._build.lexicon = lexicon
        return self._build.lexicon

    def warm_up(self) -> None:
        """Load the word lists for which the first new name would wait."""
        language = self._build.lexicon.method.language
        stop_words(language)
        lemma_of("words", language)

    def _mark(self, word: str) -> str:
        """It changes with this word's senses alone."""
        lexicon = self._current()
        own = history.corrections_of(lexicon, lexicon.regions.headword(word))
        return id_from(self._build_id, [each.id for each in own])

    def summary(self) -> dict:
        lexicon = self._current()
        return summary_of(lexicon, lexicon.words) | {"sure": SURE} | self.state()

    def state(self, since: str | None = None) -> dict:
        """A page that is at the version `since` is told no more than that."""
        lexicon = self._current()
        stamps = {"version": self._version, "build": self._build_id}
        if since == self._version:
            return stamps
        senses = Counter(lexicon.table["word"].to_pylist())
        return stamps | {
            "senseCounts": [senses[word] for word in lexicon.words],
            "candidates": list(history.candidates(lexicon).items()),
        }

    def record(self, word: str, parts: Sequence[str]) -> dict:
        word = self._current().regions.headword(word)
        if unknown := sorted(set(parts) - PARTS.keys()):
            raise InputError(f"a word has no part {unknown[0]!r}")
        record = {part: PARTS[part](self._build, word) for part in parts}
        mark = self._mark(word)  # if it finds a newer version, the page asks again
        return {"version": self._version, "record": record | {"mark": mark}}

    def entry(self, word: str, format: str, ending: str) -> str:
        """Without suggested definitions, for which WordNet would be downloaded."""
        if not (writer := WRITERS.get(format, {}).get(ending)):
            raise InputError(f"there is no format {format!r} with the ending {ending!r}")
        return writer([entry_of(self._current(), word)])

    @contextmanager
    def _as_shown(self, word: str, mark: str) -> Iterator[Lexicon]:
        """No other program saves in this block."""
        self._current()  # before the lock, which would make the folder again if it has been moved
        with self.folder.locked():
            lexicon = self._current()
            if mark != self._mark(word):
                raise Outdated(f"“{word}” has just been changed elsewhere; check it, and try again")
            yield lexicon

    def correct(self, record: object, mark: str) -> dict:
        """`record` is as a line of a file of corrections."""
        correction = Correction.parse(record)
        with self._as_shown(correction.word, mark) as lexicon:
            editor = Editor(lexicon)
            editor.add(correction)
            write(editor.result(), self.folder.path)
            return {"step": history.step_of(editor.corrections[-1]), "mark": self._mark(correction.word)}

    def undo(self, word: str, steps: Sequence[str], mark: str) -> dict:
        """If later steps rest on these, nothing is undone, and the answer lists them."""
        with self._as_shown(word, mark) as lexicon:
            if not set(steps) <= {each.id for each in lexicon.corrections}:
                raise InputError("that step has already been undone")
            try:
                editor = history.without(lexicon, word, steps)
            except Resting:
                resting = history.resting_on(lexicon, word, steps)
                return {"resting": list(map(history.step_of, resting)), "mark": mark}
            write(editor.result(), self.folder.path)
            return {"resting": [], "mark": self._mark(word)}
