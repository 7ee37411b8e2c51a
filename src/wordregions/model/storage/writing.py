"""Save a model in today's format. Into the folder that it came from, only what has changed is written."""

import logging
import os
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from safetensors.numpy import save as as_safetensors

from wordregions.files import StrPath, hash64, write_json
from wordregions.model.corrections.correction import as_lines
from wordregions.model.lexicon import Lexicon
from wordregions.model.storage import layout
from wordregions.model.storage.discretion import needed_census, needed_lemmas, needed_vocabulary, words_in
from wordregions.model.storage.folder import Folder, stamp
from wordregions.model.storage.layout import (
    ARRAYS,
    CORRECTIONS,
    FILES,
    HEADER,
    WORDS,
    Header,
    part_name,
    shape_of,
)
from wordregions.model.storage.reading import changed_by_hand
from wordregions.model.word_senses import WordSenses

_VOCABULARY = pa.schema({"word": pa.string(), "count": pa.int64()})

log = logging.getLogger(__name__)


def _write_end_to_end(arrays: Sequence[np.ndarray], path: Path) -> None:
    """One at a time, as together they may not fit in memory."""
    like = max(arrays, key=len)
    shape = (sum(map(len, arrays)), *like.shape[1:])
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(
            file, {"descr": like.dtype.str, "fortran_order": False, "shape": shape}
        )
        file.writelines(np.ascontiguousarray(each, like.dtype).data for each in arrays)


def _record(word: WordSenses, part: int) -> dict:
    return {
        "word": word.word,
        "part": part,
        "lengths": [len(array_of(word)) for array_of in ARRAYS.values()],
        "names": [
            {"id": sense, "name": name, "proper": proper}
            for sense, (name, proper) in word.found.names.items()
        ],
        "unused_id": word.found.unused_id,
        "listed": [{"id": sense} | each.record() for sense, each in word.found.listed.items()],
        "guesses": list(word.encoded.guesses),
        "given": [
            each._asdict() | {"vectors": each.vectors.tobytes(), "signatures": each.signatures.tobytes()}
            for each in word.given
        ],
    }


def _write_counts(counts: dict[str, int], path: Path) -> None:
    pq.write_table(
        pa.table([list(counts), list(counts.values())], schema=_VOCABULARY), path, compression="zstd"
    )


def _write_found(lexicon: Lexicon, parts: np.ndarray, draft: Path) -> None:
    """All that no correction changes."""
    words, method = list(lexicon), lexicon.method
    for name, array_of in ARRAYS.items():
        _write_end_to_end(list(map(array_of, words)), draft / name)
    records = pa.Table.from_pylist(list(map(_record, words, parts)), layout.WORD_COLUMNS)
    pq.write_table(records, draft / WORDS, row_group_size=layout.GROUP_WORDS, compression="zstd")
    guesses = [each for word in words for each in word.encoded.guesses]
    in_lines = words_in(lexicon.usages, method.language)
    _write_counts(needed_vocabulary(lexicon.origin, in_lines, guesses), draft / "vocabulary.parquet")
    _write_counts(needed_lemmas(lexicon.origin, in_lines, method.language), draft / "lemmas.parquet")
    pq.write_table(needed_census(lexicon.usages), draft / "census.parquet", compression="zstd")
    space = vars(method.measures.space) if method.measures else {}
    lens = method.signer.lens if method.signer else None
    contiguous = {name: np.ascontiguousarray(array) for name, array in space.items()}
    (draft / "space.safetensors").write_bytes(as_safetensors(contiguous))
    (draft / "lens.safetensors").write_bytes(lens.to_bytes(method.encoder) if lens else as_safetensors({}))


def _write_usages(words: Sequence[WordSenses], path: Path) -> None:
    table = pa.concat_tables([word.table() for word in words])
    path.parent.mkdir(exist_ok=True)
    pq.write_table(
        table.take(np.concatenate([word.rows for word in words]).argsort()), path, compression="zstd"
    )


def _header(lexicon: Lexicon, folder: Folder, files: dict[str, list[int]]) -> Header:
    method, saved, model = lexicon.method, lexicon.saved, Path(lexicon.method.encoder.model)
    nearby = None
    if model.is_absolute() and model.anchor == folder.path.resolve().anchor:  # Windows has drives
        nearby = os.path.relpath(model, folder.path.resolve())
    origin = saved.header if saved else lexicon.origin
    noted = {*lexicon.held, *(saved.header.unused_ids | saved.header.moved if saved else ())}
    summaries = {word: lexicon.summary(word) for word in sorted(noted)}
    return Header(
        layout.VERSION,
        *(method.encoder, nearby, method.language, method.matching, method.clustering, method.recipe),
        *(method.arguments, origin.balance, list(origin.sources)),
        {word: each.unused_id for word, each in summaries.items() if each.unused_id > max(each.ids) + 1},
        {word: dict(each.moved) for word, each in summaries.items() if each.moved},
        [each.record() for each in lexicon.corrections],
        files,
        {word: list(forms) for word, forms in sorted(method.own_forms.items())},
        method.has_wordnet,
    )


def _only_labels_differ(lexicon: Lexicon, folder: Folder) -> bool:
    saved = lexicon.saved
    if not saved or saved.build != stamp(folder / WORDS):
        return False
    pairs = ((word, saved.word(name)) for name, word in lexicon.held.items())
    return all(new.encoded is old.encoded and new.found is old.found for new, old in pairs)


def write(lexicon: Lexicon, path: StrPath, in_parts: bool = True) -> None:
    """Without `in_parts`, the folder has just the `FILES`, as a workflow must name its outputs."""
    folder, words = Folder(path), np.array(lexicon.words, object)
    with folder.replacing(FILES) as draft:
        if lexicon.saved and _only_labels_differ(lexicon, folder):
            parts, kept = lexicon.saved.parts, lexicon.saved.header.files
            changed = {parts[lexicon.words.index(word)] for word in lexicon.held}
        else:
            sizes = np.array([len(word.usages) for word in lexicon])
            parts = np.unique((sizes.cumsum() - sizes) // layout.PART_USAGES * in_parts, return_inverse=True)[
                1
            ]
            changed, kept = set(parts), {}
            _write_found(lexicon, parts, draft)
        for part in changed:
            _write_usages(
                [lexicon[word] for word in words[parts == part]], draft / part_name(part, parts[-1] + 1)
            )
        pq.write_table(lexicon.table, draft / "regions.parquet")
        for name in ("vectors", "signatures"):
            _write_end_to_end([getattr(each, name) for each in lexicon.runs()], draft / f"{name}.npy")

        new = {
            file.relative_to(draft).as_posix(): shape_of(file) for file in draft.rglob("*") if file.is_file()
        }
        header = _header(lexicon, folder, dict(sorted((kept | new | {CORRECTIONS: []}).items())))
        if content := changed_by_hand(folder):
            (copy := draft / f"corrections_{hash64(content):016x}.jsonl").write_bytes(content)
            log.warning("The file that was changed by hand is kept as %s.", folder.path / copy.name)
        (draft / CORRECTIONS).write_bytes(as_lines(header.corrections).encode())
        write_json(draft / HEADER, asdict(header))
