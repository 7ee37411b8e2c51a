"""Open a saved model. This imports neither torch nor pandas, and reads a word only when it is asked for."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from safetensors.numpy import load_file

from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.induction.lens import Lens
from wordregions.induction.measures import Measures
from wordregions.induction.signatures import Signer
from wordregions.induction.sketch import Sketch
from wordregions.induction.space import Space
from wordregions.inventory.listed import Listed
from wordregions.model.corrections.correction import Correction, as_lines
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Method, Runtime, check_device
from wordregions.model.regions import Regions
from wordregions.model.sense_regions import SenseRegions
from wordregions.model.storage.folder import Folder, stamp
from wordregions.model.storage.layout import (
    ARRAYS,
    CORRECTIONS,
    FILES,
    GROUP_WORDS,
    HEADER,
    USAGES,
    VERSION,
    WORD_COLUMNS,
    WORDS,
    Header,
    checked,
    is_ours,
    part_name,
    shape_of,
)
from wordregions.model.word_senses import LABELS, SENSES, Encoded, Found, Given, Summary, WordSenses
from wordregions.usages import CENSUS, COLUMNS, Origin, Usages

MAPS = os.name != "nt"  # Windows cannot replace a file that is mapped
_COLUMNS: dict[str, Sequence[str]] = {
    USAGES: [*COLUMNS, *LABELS],
    WORDS: WORD_COLUMNS.names,
    "regions.parquet": SENSES.names,
}
_COLUMNS |= {
    "census.parquet": CENSUS.names,
    **dict.fromkeys(["vocabulary.parquet", "lemmas.parquet"], ("word", "count")),
}


def open_array(path: Path) -> np.ndarray:
    return np.asarray(np.load(path, mmap_mode="r" if MAPS else None))


def open_table(path: Path) -> pa.Buffer:
    """The bytes stay those of this file, also after it has been replaced."""
    with pa.memory_map(str(path)) if MAPS else pa.OSFile(str(path)) as file:
        pq.read_metadata(pa.BufferReader(content := file.read_buffer()))
    return content


def mismatch(fact: str) -> ValueError:
    """Where two files disagree, either may be the wrong one."""
    return ValueError(f"{fact}; one of these files may be from another model")


def check_content(path: Path, columns: Sequence[str] = ()) -> None:
    if path.suffix == ".npy" and (kind := np.load(path, mmap_mode="r").dtype).kind not in "fi":
        raise ValueError(f"it holds {kind.name}, not floating-point numbers or whole ones")
    if columns and (missing := sorted(set(columns) - set(pq.read_schema(path).names))):
        raise ValueError(f"it has no column `{missing[0]}`")


def _starts(lengths: Any) -> np.ndarray:
    return np.insert(np.cumsum(lengths, axis=0), 0, 0, axis=0)


def _numbers(column: Any) -> np.ndarray:
    """PyArrow's own conversion imports pandas."""
    return np.array(column.to_pylist(), int)


def _listed(records: list[dict]) -> dict[int, Listed]:
    return {each["id"]: Listed.of_record(each) for each in records}


class Saved:
    """The files of one folder, as they were when it was opened."""

    def __init__(self, folder: Folder, header: Header) -> None:
        self.folder, self.header, self.build = folder, header, stamp(folder / WORDS)
        self.files: dict[str, Any] = {}
        for name in sorted(filter(is_ours, {*header.files, *FILES - {USAGES}} - {HEADER, CORRECTIONS})):
            if opener := {".npy": open_array, ".parquet": open_table}.get(Path(name).suffix):
                self.files[name] = folder.read(name, opener)
            with folder.reading(name) as path:
                if (shape := shape_of(path)) != header.files.get(name):
                    raise mismatch(
                        f"it has the shape {shape}, where {HEADER} calls for {header.files.get(name)}"
                    )
                check_content(path, _COLUMNS.get(name.partition("/")[0], ()))
        senses = self._read("regions.parquet", lambda file: file.read(SENSES.names))
        self.senses = senses if senses.schema == SENSES else senses.cast(SENSES)
        runs = pc.run_end_encode(self.senses["word"].combine_chunks())
        self.words: list[str] = runs.values.to_pylist()
        self.first_senses = [0, *runs.run_ends.to_pylist()]
        self._places = {word: place for place, word in enumerate(self.words)}
        self._words: dict[str, WordSenses] = {}
        self._records: dict[int, list[dict]] = {}
        self._tables: dict[int, tuple[pa.Table, np.ndarray]] = {}

    def _read(self, name: str, read: Callable[[pq.ParquetFile], pa.Table]) -> pa.Table:
        try:
            return read(pq.ParquetFile(pa.BufferReader(self.files[name])))
        except (OSError, KeyError, pa.ArrowException) as error:
            raise InputError(f"{self.folder.path / name} is damaged: {error}") from error

    @cached_property
    def _index(self) -> pa.Table:
        return self._read(WORDS, lambda file: file.read(["part", "lengths"]))

    @cached_property
    def parts(self) -> np.ndarray:
        """The file of each word's usages."""
        return _numbers(self._index["part"])

    @cached_property
    def _first_rows(self) -> np.ndarray:
        """(words + 1, ARRAYS)"""
        return _starts(_numbers(pc.list_flatten(self._index["lengths"])).reshape(-1, len(ARRAYS)))

    @cached_property
    def _first_parts(self) -> np.ndarray:
        return _starts(_numbers(pc.list_value_length(self.senses["parts"])))

    def _array(self, name: str, first: int, end: int) -> np.ndarray:
        """Of the words from place `first` up to `end`."""
        start, stop = self._first_rows[[first, end], list(ARRAYS).index(name)]
        return self.files[name][start:stop]

    def summaries(self, first: int, end: int) -> Summary:
        """Of several words, as one."""
        start, stop = self.first_senses[first], self.first_senses[end]
        signatures = self.files["signatures.npy"][self._first_parts[start] : self._first_parts[stop]]
        return Summary(
            self.senses[start:stop], self.files["vectors.npy"][start:stop], signatures, np.empty(0), {}, 0
        )

    def summary(self, word: str) -> Summary:
        place = self._places[word]
        summary, slots = self.summaries(place, place + 1), self._array("slots.npy", place, place + 1)
        unused_id = self.header.unused_ids.get(word, max(summary.ids) + 1)
        return summary._replace(slots=slots, moved=self.header.moved.get(word, {}), unused_id=unused_id)

    def _part(self, part: int) -> tuple[pa.Table, np.ndarray]:
        """Its usages, and the row of each among all."""
        if part not in self._tables:
            rows = np.sort(self._array("usage_rows.npy", *self.parts.searchsorted([part, part + 1])))
            table = self._read(part_name(part, self.parts[-1] + 1), pq.ParquetFile.read)
            self._tables[part] = table.combine_chunks(), rows
        return self._tables[part]

    def _record(self, place: int) -> dict:
        group, row = divmod(place, GROUP_WORDS)
        if group not in self._records:
            self._records[group] = self._read(WORDS, lambda file: file.read_row_group(group)).to_pylist()
        return self._records[group][row]

    def word(self, word: str) -> WordSenses:
        if word not in self._words:
            self._words[word] = self._read_word(word, self._places[word])
        return self._words[word]

    def _read_word(self, word: str, place: int) -> WordSenses:
        record, summary = self._record(place), self.summary(word)
        arrays = [self._array(name, place, place + 1) for name in ARRAYS]
        rows, vectors, substitutes, small, encoded, groups, found, weights, clarity, *others = arrays
        listed_points, listed_signatures, prior, _, *sketch = others
        part, part_rows = self._part(record["part"])
        table = part.take(part_rows.searchsorted(rows))
        names = {each["id"]: (each["name"], each["proper"]) for each in record["names"]}
        return WordSenses(
            word,
            summary.senses["frequency"][0].as_py(),
            Usages(table.drop_columns(list(LABELS))),
            rows,
            Encoded(
                vectors,
                substitutes,
                small,
                encoded,
                prior,
                groups,
                record["guesses"],
                listed_points,
                listed_signatures,
            ),
            Sketch(*sketch),
            Found(found, names, record["unused_id"], weights, clarity, _listed(record["listed"])),
            [given_from(each, summary.vectors, summary.signatures) for each in record["given"]],
            summary,
            np.array(table["sense"], int),
            np.array(table["confidence"]),
        )

    def listed(self) -> dict[str, Mapping[int, Listed]]:
        """Of each word that has listed senses."""
        column = self._read(WORDS, lambda file: file.read(["listed"]))["listed"].to_pylist()
        return {word: _listed(records) for word, records in zip(self.words, column, strict=True) if records}

    def _counts(self, name: str) -> dict[str, int]:
        return dict(zip(*self._read(name, pq.ParquetFile.read).to_pydict().values(), strict=True))

    @cached_property
    def origin(self) -> Origin:
        header = self.header
        return Origin(
            header.language,
            dict(zip(*self.senses.select(["word", "frequency"]).to_pydict().values(), strict=True)),
            self._counts("vocabulary.parquet"),
            matching=header.matching,
            balance=header.balance,
            census=self._read("census.parquet", pq.ParquetFile.read),
            sources=header.sources,
            lemma_counts=self._counts("lemmas.parquet"),
        )

    def columns(self, names: list[str]) -> pa.Table:
        """Of all usages, in no set order, without reading their texts."""
        count = self.parts[-1] + 1
        files = (part_name(part, count) for part in range(count))
        return pa.concat_tables(self._read(name, lambda file: file.read(names)) for name in files)

    def take_over(self, earlier: "Saved") -> None:
        """Spare reading again what an `earlier` reader of this build has read, and no correction changes."""
        if earlier.build != self.build:
            return
        for name in {"origin", "usages"} & vars(earlier).keys():
            setattr(self, name, getattr(earlier, name))
        if last := next(reversed(earlier._words.values()), None):
            self.word(last.word).take_over(last)

    @cached_property
    def usages(self) -> Usages:
        tables, rows = zip(*map(self._part, range(self.parts[-1] + 1)), strict=True)
        table = pa.concat_tables(tables).drop_columns(list(LABELS))
        return Usages(table.take(np.concatenate(rows).argsort()).combine_chunks(), self.origin)


def given_from(record: dict, vectors: np.ndarray, signatures: np.ndarray) -> Given:
    """The model's `vectors` and `signatures` give the shapes."""

    def rows(name: str, like: np.ndarray) -> np.ndarray:
        return np.frombuffer(record[name], like.dtype).reshape(-1, *like.shape[1:])

    labels, confidence = np.array(record["labels"], int), np.array(record["confidence"], np.float32)
    return Given(
        labels, confidence, record["senses"], rows("vectors", vectors), rows("signatures", signatures)
    )


def _arrays(folder: Folder, name: str, kind: type, may_be_empty: bool = False) -> dict[str, np.ndarray]:
    """One for each field of the dataclass `kind`."""
    arrays, names = folder.read(name, load_file), sorted(each.name for each in fields(kind))
    with folder.reading(name):
        if sorted(arrays) != names and (arrays or not may_be_empty):
            raise ValueError(f"it has the arrays {sorted(arrays)}, not {names}; it may be from another model")
        if arrays and ((shape := arrays["centre"].shape) != arrays["axes"].shape[::2] or len(shape) != 2):
            raise ValueError(f"its `centre` has the shape {shape}, which does not go with its `axes`")
    return arrays


def read_method(folder: Folder, header: Header, has_lens: bool = True) -> Method:
    """A local model is sought where it was, then where it would be if it had moved with the folder."""
    encoder, measures, signer = header.encoder, None, None
    nearby = (folder.path.resolve() / header.model_nearby).resolve() if header.model_nearby else None
    if nearby and nearby.is_dir() and not Path(encoder.model).is_dir():
        encoder = replace(encoder, model=str(nearby))
    if header.recipe:
        space = Space(**_arrays(folder, "space.safetensors", Space))
        arrays = _arrays(folder, "lens.safetensors", Lens, may_be_empty=True) if has_lens else {}
        lens = Lens(**{name: array.astype(np.float32) for name, array in arrays.items()}) if arrays else None
        measures, own_forms = Measures(space, header.recipe), header.own_forms or {}
        signer = Signer(header.recipe, encoder, header.language, lens, header.matching.casefolded, own_forms)
    return Method(
        encoder,
        header.language,
        header.matching,
        header.clustering,
        measures,
        signer,
        header.arguments,
        has_wordnet=header.has_wordnet,
    )


def check_space(folder: Folder, method: Method, vectors: np.ndarray) -> None:
    with folder.reading("space.safetensors"):
        if method.measures and (shape := method.measures.space.centre.shape) != vectors.shape[1:]:
            raise mismatch(f"it has the shape {shape}, unlike vectors.npy")


def changed_by_hand(folder: Folder) -> bytes:
    """The folder's file of corrections, unless it is as it was saved. Those that count are in the header."""
    if not (path := folder / CORRECTIONS).is_file():
        return b""
    content = path.read_bytes().replace(b"\r\n", b"\n")
    return b"" if content == as_lines(folder.header().get("corrections", [])).encode() else content


def _read(folder: Folder) -> Lexicon:
    if (values := folder.header())["format_version"] < VERSION:
        from wordregions.model.storage.migration import migrated

        return migrated(folder, values)
    with folder.reading(HEADER):
        header = checked(Header, values)
        try:
            corrections = tuple(map(Correction.parse, header.corrections))
        except InputError as error:
            raise ValueError(f"`corrections` cannot be read: {error}") from error
    saved, method = Saved(folder, header), read_method(folder, header)
    check_space(folder, method, saved.files["vectors.npy"])
    return Lexicon(method, saved, {}, corrections)


def read(path: StrPath, encoder: Any = None, device: str = "auto") -> Lexicon:
    folder = Folder(path)
    lexicon = folder.steadily(lambda: _read(folder))
    method = replace(lexicon.method, runtime=Runtime(device=check_device(device)))
    return replace(lexicon, method=method if encoder is None else method.with_encoder(encoder))


def load(folder: StrPath, model: StrPath | None = None, *, device: str = "auto") -> Regions:
    """Open a regions folder, or the folder of a build or run that holds one. Needs no corpus and no model.

    `model` is the new place of a local model that has moved, and `device` is where it runs.
    """
    return read(folder, model, device).regions


def load_senses(
    folder: StrPath, purpose: str, model: StrPath | None = None, device: str = "auto"
) -> SenseRegions:
    regions = load(folder, model, device=device)
    if not isinstance(regions, SenseRegions):
        raise InputError(
            f"{purpose} needs regions from `wordregions build` or `regions: best`; "
            f"{folder} has those of the paper's {regions.clustering.method}"
        )
    return regions
