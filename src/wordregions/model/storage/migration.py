"""Open a folder of formats 1 to 4 as today's model. No other module knows those formats.

None of them has its usages' vectors, so their senses are `Given`.
docs/how-it-works/format.md says what each one holds.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.errors import InputError
from wordregions.induction.recipe import GRANULARITIES, Recipe, changes_from
from wordregions.induction.sketch import AXES, WIDTH, Sketch
from wordregions.induction.vectors import NOISE
from wordregions.model.attestation import first_year, is_sure
from wordregions.model.corrections.correction import Correction, with_ids
from wordregions.model.corrections.steps import apply
from wordregions.model.descriptions import BLANK
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Arguments, Method
from wordregions.model.storage.folder import Folder
from wordregions.model.storage.layout import CORRECTIONS, HEADER, Header, checked
from wordregions.model.storage.reading import check_content, check_space, mismatch, open_array, read_method
from wordregions.model.word_senses import LABELS, SENSES, Encoded, Found, Given, Summary, WordSenses
from wordregions.usages import CENSUS, COLUMNS, Occurrence, Origin, Usages

_FIRST = {"regions.parquet", "vectors.npy"}
_SECOND = _FIRST | {"slots.npy", "space.safetensors", "bases.npy"}
_THIRD = _SECOND | {"usages.parquet", "coordinates.npy", "signatures.npy", "lens.safetensors"}
_FOURTH = _THIRD | {
    "census.parquet",
    "vocabulary.parquet",
    "codes.npy",
    "residuals.npy",
    "substitutes.parquet",
}
_FOURTH |= {CORRECTIONS, "uncorrected.parquet", "overrides.parquet"}
FILES = {1: _FIRST, 2: _SECOND | {"occurrences.parquet"}, 3: _THIRD, 4: _FOURTH}
# The columns of regions.parquet that came later, and what stands in for them.
_BLANKS: dict[int, dict] = {1: {"extent": None, "name": "", "proper": False}, 2: {"proper": False}}
# Senses that were found with the recipe's former key `split` are told apart by their means in the space.
_IN_THE_SPACE = {"by_space": 1, "by_substitutes": 0, "by_lens": 0, "plain_forms": False}
_LATER = "lines", "first", "parts", "pinned", *BLANK  # columns of SENSES that no earlier format has
_PARTS_IDS = 100_000  # are counted from here, which no sense's id reaches


def _array(folder: Folder, name: str, shape: tuple[int | None, ...], according_to: str) -> np.ndarray:
    """None stands for any length."""
    array = folder.read(name, open_array)
    with folder.reading(name) as path:
        check_content(path)
        if array.ndim != len(shape) or any(
            each not in (None, n) for n, each in zip(array.shape, shape, strict=True)
        ):
            expected = str(shape).replace("None", "any")
            raise mismatch(f"it has the shape {array.shape}, where {according_to} calls for {expected}")
    return array


def _table(folder: Folder, name: str, columns: Sequence[str]) -> pa.Table:
    table = folder.read(name, lambda path: pq.ParquetFile(path).read())
    with folder.reading(name) as path:
        check_content(path, columns)
    return table.combine_chunks()


def _by_word(folder: Folder, name: str, columns: Sequence[str]) -> dict[str, dict]:
    return {each["word"]: each for each in _table(folder, name, ["word", *columns]).to_pylist()}


def _header(old: dict[str, Any]) -> Header:
    defaults: dict[str, Any] = {
        "model_nearby": None,
        "language": "en",
        "matching": {"casefolded": True},
        "balance": None,
    }
    defaults |= {"sources": [], "unused_ids": {}, "corrections": [], "recipe": None, "moved": {}, "files": {}}
    defaults |= {"clustering": {"method": "best"}} if old["format_version"] == 2 else {}
    if old["format_version"] > 1:
        del defaults["language"]
    values: dict[str, Any] = defaults | old | {"arguments": asdict(Arguments("coarse", {}, None))}
    if isinstance(recipe := values["recipe"], dict):
        if not isinstance(recipe.get("split", ""), int | float | None):
            raise ValueError(
                "`recipe.split` cannot be used" if "split" in recipe else "it has no key `recipe.split`"
            )
        recipe = {"cue": False} | {key: value for key, value in recipe.items() if value is not None}
        values["recipe"] = recipe | _IN_THE_SPACE if "split" in recipe else recipe
    header = checked(Header, values)
    if header.recipe:  # the arguments were not saved, so those that differ least from the defaults serve
        own = replace(
            header.recipe, **{key: getattr(Recipe, key) for key in _IN_THE_SPACE if "split" in recipe}
        )
        granularity = min(GRANULARITIES, key=lambda name: len(changes_from(name, own)))
        header.arguments = Arguments(granularity, changes_from(granularity, own), None)
    elif header.clustering.method == "best":
        raise ValueError("it has no key `recipe`")
    if old["format_version"] != 2 and not isinstance(layer := old.get("layer"), int):
        raise ValueError("it has no key `layer`" if layer is None else f"`layer` cannot be {layer!r:.80}")
    layers = sorted(header.encoder.layers) if header.recipe else [old["layer"]]
    return replace(header, encoder=replace(header.encoder, layers=tuple(layers)))


def _lines(folder: Folder, version: int, senses: dict[str, list[dict]]) -> tuple[pa.Table, np.ndarray]:
    """The usages with their labels, and their coordinates. Format 1 has only the examples."""
    if version > 2:
        table = _table(folder, "usages.parquet", [*COLUMNS, *LABELS])
        return table, _array(folder, "coordinates.npy", (len(table), AXES), "usages.parquet")
    rows = [
        (each["word"], line, each["id"])
        for own in senses.values()
        for each in own
        for line in each["examples"]
    ]
    coordinates = np.zeros((len(rows), AXES), np.float32)
    if version == 2:
        kept = _by_word(folder, "occurrences.parquet", ["occurrences", "senses", "coordinates"])
        with folder.reading("occurrences.parquet"):
            rows = [
                (word, *pair)
                for word, each in kept.items()
                for pair in zip(each["occurrences"], each["senses"], strict=True)
            ]
            coordinates = np.concatenate([each["coordinates"] for each in kept.values()], dtype="f4").reshape(
                -1, AXES
            )
    usages = Usages.of([row[0] for row in rows], [Occurrence(*row[1].values()) for row in rows])
    table = usages.table.append_column("sense", pa.array([row[2] for row in rows], pa.int32()))
    return table.append_column("confidence", pa.array(np.full(len(rows), np.nan, np.float32))), coordinates


def _origin(folder: Folder, header: Header, senses: dict[str, list[dict]]) -> Origin:
    frequencies = {word: own[0]["frequency"] for word, own in senses.items()}
    origin = Origin(
        header.language, frequencies, matching=header.matching, balance=header.balance, sources=header.sources
    )
    if header.format_version < 4:
        return origin
    counts = _table(folder, "vocabulary.parquet", ["word", "count"]).to_pydict()
    vocabulary = dict(zip(counts["word"], counts["count"], strict=True))
    return replace(origin, vocabulary=vocabulary, census=_table(folder, "census.parquet", CENSUS.names))


def _completed(sense: dict) -> dict:
    lines = round(sense["size"] / sense["share"]) if sense["share"] else 0
    return sense | {"lines": lines, "parts": [sense["size"]], "pinned": 0}


def _as_word(word: str, state: Given, slots: np.ndarray, unused_id: int, **rest: Any) -> WordSenses:
    summary = Summary(
        pa.Table.from_pylist(state.senses, SENSES), state.vectors, state.signatures, slots, {}, unused_id
    )
    return WordSenses(
        word,
        state.senses[0]["frequency"],
        found=_as_found(state, unused_id),
        given=[state],
        summary=summary,
        labels=state.labels,
        confidence=state.confidence,
        **rest,
    )


def _as_found(state: Given, unused_id: int) -> Found:
    return Found(
        state.labels, {each["id"]: (each["name"], each["proper"]) for each in state.senses}, unused_id
    )


def _signatures(method: Method, vectors: np.ndarray, saved: bytes | np.ndarray) -> np.ndarray:
    """Senses that had none get those of their means."""
    signatures = np.frombuffer(saved, np.float16) if isinstance(saved, bytes) else saved
    return (
        signatures.reshape(len(vectors), -1)
        if signatures.size
        else method.joined(vectors).astype(vectors.dtype)
    )


def _corrected(
    word: WordSenses, corrections: list[Correction], before: dict, override: dict, method: Method
) -> WordSenses:
    """Its `corrections` are made again, and replaced by today's records of them."""

    def means(record: dict) -> tuple[np.ndarray, np.ndarray]:
        like = word.summary.vectors
        vectors = np.frombuffer(record["vectors"], like.dtype).reshape(-1, *like.shape[1:])
        return vectors, _signatures(method, vectors, record["signatures"])

    senses = list(map(_completed, before["records"]))
    found = Given(
        np.array(before["labels"], int), np.array(before["confidence"], "f4"), senses, *means(before)
    )
    labelling = Labelling(replace(word, found=_as_found(found, before["unused_id"]), given=[found]))
    for place, correction in enumerate(corrections):
        if correction.word == word.word and not correction.waiting:
            corrections[place] = apply(labelling, correction)

    parts, (vectors, signatures) = sorted(labelling.live_parts()), means(override)
    of_parts = [{"id": _PARTS_IDS + part} for part in parts]
    finest = Given(
        labelling.parts[: len(word.labels)] + _PARTS_IDS, word.confidence, of_parts, vectors, signatures
    )
    places = [
        [place for place, owner in enumerate(override["senses"]) if owner == each]
        for each in word.summary.ids
    ]
    senses = [
        sense | {"parts": [override["sizes"][place] for place in own]}
        for sense, own in zip(word.given[0].senses, places, strict=True)
    ]
    saved = word.given[0]._replace(senses=senses, signatures=signatures[np.concatenate(places)])
    table, moved = pa.Table.from_pylist(senses, SENSES), dict(override["moved"])
    summary = word.summary._replace(senses=table, signatures=saved.signatures, moved=moved)
    return replace(labelling.word, given=[found, saved, finest], summary=summary)


def _with_corrections(lexicon: Lexicon, folder: Folder, header: Header) -> Lexicon:
    before = _by_word(
        folder,
        "uncorrected.parquet",
        ["records", "vectors", "signatures", "labels", "confidence", "unused_id"],
    )
    overrides = _by_word(folder, "overrides.parquet", ["senses", "sizes", "vectors", "signatures", "moved"])
    with folder.reading(HEADER):
        try:
            corrections = list(with_ids(map(Correction.parse, header.corrections)))
        except InputError as error:
            raise ValueError(f"`corrections` cannot be read: {error}") from error
    corrected = {each.word for each in corrections if not each.waiting}
    for name, words in [("overrides.parquet", overrides), ("uncorrected.parquet", before)]:
        with folder.reading(name):
            if corrected != words.keys():
                raise mismatch(f"it has other words than the corrections in {HEADER}")
    with folder.reading("uncorrected.parquet"):
        held = [
            _corrected(lexicon[word], corrections, before[word], overrides[word], lexicon.method)
            for word in before
        ]
    return replace(lexicon.with_words(held), corrections=tuple(corrections))


def migrated(folder: Folder, values: dict[str, Any]) -> Lexicon:
    with folder.reading(HEADER):
        header, version = _header(values), values["format_version"]
    blanks, senses = _BLANKS.get(version, {}), defaultdict[str, list[dict]](list)
    for each in _table(
        folder, "regions.parquet", [name for name in SENSES.names if name not in (*blanks, *_LATER)]
    ).to_pylist():
        senses[each["word"]].append(_completed(blanks | each))
    count, layers = sum(map(len, senses.values())), [len(header.encoder.layers)] * bool(header.recipe)
    vectors = _array(folder, "vectors.npy", (count, *layers, None), f"regions.parquet with {HEADER}")
    vectors, method = (
        vectors.reshape(count, -1, vectors.shape[-1]),
        read_method(folder, header, has_lens=version > 2),
    )
    slots = np.empty((len(senses), 0, vectors.shape[2]), np.float16)
    if method.measures:
        slots = _array(
            folder, "slots.npy", (len(senses), None, vectors.shape[2]), "regions.parquet with vectors.npy"
        )
        method.arguments.templates = None if slots.shape[1] else {}
        check_space(folder, method, vectors)
    saved = _array(folder, "signatures.npy", (count, None), "regions.parquet") if version > 2 else b""
    signatures, bases = (
        _signatures(method, vectors, saved),
        np.zeros((len(senses), 1 + AXES, WIDTH), np.float16),
    )
    if version > 1:
        bases = _array(folder, "bases.npy", bases.shape, "regions.parquet")

    table, coordinates = _lines(folder, version, senses)
    usages = Usages(table.drop_columns(list(LABELS)), _origin(folder, header, senses))
    labels, confidence = np.array(table["sense"], int), np.array(table["confidence"], np.float32)
    with folder.reading(
        "usages.parquet" if version > 2 else "occurrences.parquet" if version == 2 else HEADER
    ):
        for word, rows in usages.rows.items():
            if word not in senses or not set(labels[rows].tolist()) <= {
                NOISE,
                *(each["id"] for each in senses[word]),
            }:
                raise mismatch(f"it has usages of a sense of {word!r} that regions.parquet lacks")
    codes, guesses = np.empty((0, 0)), {}
    if version > 3:
        codes = _array(folder, "codes.npy", (len(table), None), "usages.parquet")
        guesses = _by_word(folder, "substitutes.parquet", ["groups", "substitutes"])

    words, first_sense, first_code = {}, 0, 0
    for place, (word, own) in enumerate(senses.items()):
        rows, of_senses = usages.rows_of(word), slice(first_sense, first_sense + len(own))
        for sense in own:
            is_evidence = (labels[rows] == sense["id"]) & is_sure(confidence[rows])
            sense["first"] = first_year(usages.years[rows], is_evidence)
        state = Given(labels[rows], confidence[rows], own, vectors[of_senses], signatures[of_senses])
        kept = guesses.get(word, {"groups": [], "substitutes": []})
        words[word] = _as_word(
            word,
            state,
            slots[place],
            header.unused_ids.get(word, max(each["id"] for each in own) + 1),
            usages=usages[rows],
            rows=rows,
            encoded=Encoded(groups=np.array(kept["groups"], np.int8), guesses=kept["substitutes"]),
            sketch=Sketch(
                bases[place], coordinates[rows], codes[first_code:][: len(rows) * bool(codes.size)]
            ),
        )
        first_sense, first_code = of_senses.stop, first_code + len(rows)
    lexicon = Lexicon(method, usages, words)
    return _with_corrections(lexicon, folder, header) if version > 3 else lexicon
