"""The corrections that a fitted model takes. Its methods only delegate."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any, Self

from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.model.corrections.correction import Correction, as_lines, read_corrections
from wordregions.model.corrections.editor import Editor
from wordregions.model.fitted import Fitted
from wordregions.outputs import writing


def _plain(value: Any) -> Any:
    """NumPy's whole numbers, which a table's cells are, as Python's."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(_plain, value))
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def _listed(usages: Any) -> list:
    listed = _plain(usages)
    if listed == []:
        raise InputError("no usage is given")
    return listed if isinstance(listed, list) else [listed]


class Corrections(Fitted):
    """One that fails leaves the model as it was."""

    @contextmanager
    def _editing(self) -> Iterator[Editor]:
        yield (editor := Editor(self._lexicon))
        self._lexicon = editor.result()

    def _correct(self, word: str, edit: str, **values: Any) -> Self:
        given = {key: _plain(value) for key, value in values.items()}
        with self._editing() as editor:
            editor.add(Correction.parse({"word": word, "edit": edit, **given}))
        return self

    def merge(self, word: str, senses: Iterable[int]) -> Self:
        """Make one sense of several. It has the first id that is listed."""
        return self._correct(word, "merge", senses=senses)

    def split(self, word: str, sense: int) -> Self:
        """Cut a sense in two. The larger part keeps the id, and the other gets a new one."""
        return self._correct(word, "split", sense=sense)

    def rename(self, word: str, sense: int, name: str) -> Self:
        """Give a sense your own name, which later fits keep."""
        return self._correct(word, "rename", sense=sense, name=name)

    def move(self, usage_id: str | int | Iterable[str | int], sense: int, word: str | None = None) -> Self:
        """Give one usage or many another of their word's senses, or with -1 none. `word` saves a search."""
        usages = _listed(usage_id)
        return self._correct(word or self._lexicon.word_of(usages[0]), "move", usage=usages, sense=sense)

    def new_sense(
        self, word: str, usage_ids: str | int | Iterable[str | int], name: str | None = None
    ) -> Self:
        """Make a sense of these usages, with an id that the word has not had."""
        return self._correct(word, "new", usage=_listed(usage_ids), **{} if name is None else {"name": name})

    def describe(
        self,
        word: str,
        sense: int,
        *,
        definition: str | None = None,
        pos: str | None = None,
        label: str | None = None,
        parent: int | None = None,
    ) -> Self:
        """Write a sense's definition, part of speech or usage label, or make it a subsense of `parent`.

        What is not given stays. An empty text takes that part away, and so does a `parent` of -1.
        """
        values = {"definition": definition, "pos": pos, "label": label, "parent": parent}
        given = {name: value for name, value in values.items() if value is not None}
        return self._correct(word, "describe", sense=sense, **given)

    def pin(self, usage_id: str | int | Iterable[str | int], word: str | None = None) -> Self:
        """Make a usage an example of its sense, before those that are chosen. It then stays in that sense."""
        usages = _listed(usage_id)
        with self._editing() as editor:
            for usage in usages:
                record = {"word": word or self._lexicon.word_of(usage), "edit": "pin", "usage": usage}
                editor.add(Correction.parse(record))
        return self

    def undo(self, word: str | None = None, step: int | str | None = None) -> Self:
        """Take back the last correction, or the last of `word`.

        `step` chooses another, by its `id` or its place from 1, on which no later one may rest.
        """
        with self._editing() as editor:
            editor.undo(word, step)
        return self

    def apply(self, path: StrPath, *, keep_unfit: bool = False) -> Self:
        """Apply a file of corrections, or a concordance whose `sense` column was changed, as XLSX or CSV.

        Those that the model has already are left out. If one does not fit, none is applied. With
        `keep_unfit`, it is kept to wait, as in a rebuild.
        """
        return self._apply(self._corrections_in(path), keep_unfit)

    def _corrections_in(self, path: StrPath) -> dict[str, Correction]:
        if Path(path).suffix.lower() not in (".xlsx", ".xls", ".ods", ".csv", ".tsv"):
            return read_corrections(path)
        from wordregions.model.corrections.sheets import read_sheet

        return read_sheet(path, self._lexicon)

    def _apply(self, corrections: Mapping[str, Correction], keep_unfit: bool = False) -> Self:
        with self._editing() as editor:
            editor.add_new(corrections, keep_unfit)
        return self

    @property
    def corrections_(self) -> list[dict]:
        """The corrections in order, as the lines of their file. One that is not applied has `waiting`."""
        return [each.record() for each in self._lexicon.corrections]

    def save_corrections(self, path: StrPath) -> None:
        """Write the file that `apply` reads. `save` also puts one into the model's folder."""
        with writing(path) as draft:
            draft.write_text(as_lines(self.corrections_), encoding="utf-8")
