"""The corrections that a fitted model takes. Its methods only delegate."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from typing import Any, Self

import pyarrow as pa
import pyarrow.compute as pc

from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.inventory.correction import Correction, as_lines, read_corrections
from wordregions.inventory.editing.editor import Editor
from wordregions.model.fitted import Fitted
from wordregions.outputs import writing


def _plain(value: Any) -> Any:
    """NumPy's whole numbers, which a table's cells are, as Python's."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(_plain, value))
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


class Corrections(Fitted):
    """None of them loads the encoder. One that fails leaves the model as it was."""

    @contextmanager
    def _editing(self) -> Iterator[Editor]:
        yield (editor := Editor(*self._parts))
        self._fitted = editor.result()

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

    def move(self, usage_id: str | int, sense: int, word: str | None = None) -> Self:
        """Give a usage another of its word's senses, or with -1 none. It must be of `word`, if given."""
        if word is None:
            table = self.usages_.table
            row = pc.index(table["id"].cast(pa.string()), str(usage_id)).as_py()
            if row < 0:
                raise InputError(
                    f"the model has no usage with the id {usage_id!r}; a concordance has the ids"
                )
            word = table["word"][row].as_py()
        return self._correct(word, "move", usage=usage_id, sense=sense)

    def undo(self, word: str | None = None) -> Self:
        """Take back the last correction, or the last of `word`."""
        with self._editing() as editor:
            editor.undo(word)
        return self

    def apply(self, path: StrPath, *, keep_unfit: bool = False) -> Self:
        """Apply a file of corrections, except those that the model has already.

        If one does not fit, none is applied. With `keep_unfit`, it is kept to wait, as in a rebuild.
        """
        return self._apply(read_corrections(path), keep_unfit)

    def _apply(self, corrections: Mapping[str, Correction], keep_unfit: bool = False) -> Self:
        with self._editing() as editor:
            editor.add_new(corrections, keep_unfit)
        return self

    @property
    def corrections_(self) -> list[dict]:
        """The corrections in order, as the lines of their file. One that is not applied has `waiting`."""
        return [each.record() for each in self._parts[1].corrections]

    def save_corrections(self, path: StrPath) -> None:
        """Write the file that `apply` reads. `save` also puts one into the model's folder."""
        with writing(path) as draft:
            draft.write_text(as_lines(self.corrections_), encoding="utf-8")
