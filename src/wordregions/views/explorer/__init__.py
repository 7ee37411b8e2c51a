"""Write the explorer: one HTML file that holds all its data, and needs no network."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.model.lexicon import Lexicon
from wordregions.model.storage.folder import Folder
from wordregions.model.storage.reading import load
from wordregions.outputs import check_output, writing
from wordregions.views.explorer import page, records
from wordregions.views.explorer.records import REACH as REACH
from wordregions.views.explorer.sources import Sources
from wordregions.views.explorer.timelines import Timelines

MOST_WORDS = 20_000
SCRIPTS = [*page.SCRIPTS, page.FOLDER / "scripts" / "offline.js"]


def _records(lexicon: Lexicon, words: Sequence[str]) -> Iterator[dict]:
    sources, timelines = Sources(lexicon.usages, words), Timelines(lexicon.usages, words)
    for word, neighbours in zip(words, lexicon.regions.all_neighbours(words), strict=True):
        yield {
            "lines": records.lines_of(lexicon[word], sources),
            "senses": records.senses_of(lexicon[word], lexicon.regions[word]),
            "nearest": records.nearest_of(neighbours),
            "collocates": records.collocates_of(lexicon[word], records.company_of(lexicon, word)),
            "timelines": timelines.of(lexicon, word),
        }


def explore(folder: StrPath, out: StrPath, words: Sequence[str] | None = None) -> Path:
    """Write the explorer of the model in `folder` to the HTML file `out`, for `words` or for all."""
    regions = load(folder)
    check_output(out, sources := Folder(folder).sources())
    chosen = set(regions if words is None else map(regions.headword, words))
    if not 0 < len(chosen) <= MOST_WORDS:
        raise InputError(
            f"a page holds 1 to {MOST_WORDS:,} words, not {len(chosen):,}; choose some with --words"
        )
    shown = [word for word in regions if word in chosen]
    head, tail = page.around_data(page.STYLES, SCRIPTS, connects_to="'none'")
    with writing(out, sources) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.write(head)
        file.writelines(page.data_element(record, "word") for record in _records(regions.lexicon, shown))
        file.write(page.data_element(records.summary_of(regions.lexicon, shown), "summary") + tail)
    return Path(out)
