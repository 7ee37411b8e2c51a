"""Write sense vectors for other programs."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from wordregions.errors import InputError
from wordregions.files import StrPath, no_formula
from wordregions.model.regions import Region, Regions
from wordregions.model.storage.folder import Folder
from wordregions.model.storage.reading import load
from wordregions.outputs import writing


def _all(regions: Regions) -> Iterator[tuple[str, Region]]:
    for word in regions:
        for region in regions[word]:
            yield f"{word.replace(' ', '_')}#{region.id}", region


def _numbers(vector: np.ndarray, separator: str) -> str:
    return separator.join(["%.6g"] * len(vector)) % tuple(vector.tolist())


def _word2vec(regions: Regions, out: Path, sources: list[str]) -> list[Path]:
    width = len(next(_all(regions))[1].vector)
    with writing(out, sources) as draft, draft.open("w", encoding="utf-8") as stream:
        stream.write(f"{regions.count()} {width}\n")
        stream.writelines(f"{key} {_numbers(region.vector, ' ')}\n" for key, region in _all(regions))
    return [out]


def _cell(value: object) -> str:
    """The projector knows no quoting. A spreadsheet does, and would read on from a quotation mark."""
    text = str(no_formula(" ".join(str(value).split())))
    return "'" * text.startswith('"') + text


def _projector(regions: Regions, out: Path, sources: list[str]) -> list[Path]:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file; the projector's two files need a folder")
    paths = [out / "vectors.tsv", out / "metadata.tsv"]
    with (
        writing(paths[0], sources) as first,
        writing(paths[1], sources) as second,
        first.open("w", encoding="utf-8") as vectors,
        second.open("w", encoding="utf-8") as metadata,
    ):
        has_keys = regions.table["key"].null_count < regions.count()
        metadata.write("sense\tword\tname\tsize\tshare\texample" + "\tkey" * has_keys + "\n")
        for key, region in _all(regions):
            example = region.examples[0].text if region.examples else "–"
            cells = key, region.word, region.name or "–", region.size, f"{region.share:.3f}", example
            metadata.write("\t".join(map(_cell, [*cells, *[region.key or "–"] * has_keys])) + "\n")
            vectors.write(_numbers(region.vector, "\t") + "\n")
    return paths


FORMATS: dict[str, Callable[[Regions, Path, list[str]], list[Path]]] = {
    "word2vec": _word2vec,
    "projector": _projector,
}


def export(folder: StrPath, out: StrPath, format: str = "word2vec") -> list[Path]:
    """Write the sense vectors of the model in `folder` to `out`, and give the files' paths.

    The format `word2vec` is one text file. `projector` is a folder with the TensorBoard projector's two.
    """
    if format not in FORMATS:
        raise InputError(f"the format {format!r} is not one of {', '.join(FORMATS)}")
    return FORMATS[format](load(folder), Path(out).expanduser(), Folder(folder).sources())
