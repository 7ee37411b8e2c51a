"""Each sense's best examples, with their sources and dates."""

import numpy as np
import pandas as pd
import pyarrow as pa

from wordregions.analysis.collocates import check_count
from wordregions.analysis.concordance import as_frame
from wordregions.model.examples import best_rows
from wordregions.model.lexicon import Lexicon
from wordregions.model.word_senses import EXAMPLES, LABELS
from wordregions.usages import COLUMNS, as_label, with_labels

_SOURCES = ("author", "name", "speaker", "title", "source")  # the fields of the metadata that are cited
_DATES = ("date", "year")


def _cited(record: dict) -> tuple[str, str | None]:
    """The source, which is the document if no field names it, and the date."""
    fields = {name.lower(): as_label(value) for name, value in record.items()}
    named = dict.fromkeys(filter(None, map(fields.get, _SOURCES)))
    return ", ".join(named) or fields["document"], next(filter(None, map(fields.get, _DATES)), None)


def examples(lexicon: Lexicon, word: str, count: int = EXAMPLES) -> pd.DataFrame:
    """As `SenseModel.examples`."""
    check_count("count", count)
    regions, own = lexicon.regions, lexicon[lexicon.regions.headword(word)]
    chosen, is_pinned, keys = [], [], []
    for sense in regions[word]:
        rows = np.flatnonzero(own.labels == sense.id)
        row_of = {own.lines[row]: row for row in reversed(rows.tolist())}
        pinned = [row_of[each] for each in sense.examples[: sense.pinned]]
        best = best_rows(own, rows, pinned, count, regions.language)
        chosen += best
        is_pinned += [row in pinned for row in best]
        keys += [sense.key] * len(best)
    table = own.table().take(np.array(chosen, int))
    cited = list(
        map(_cited, table.drop_columns([name for name in COLUMNS if name != "document"]).to_pylist())
    )
    added = {
        "key": pa.array(keys, pa.string()),
        "pinned": pa.array(is_pinned, pa.bool_()),
        "source": pa.array([source for source, _ in cited], pa.string()),
        "date": pa.array([date for _, date in cited], pa.string()),
    }
    return as_frame(with_labels(table, added, len(COLUMNS) + len(LABELS)))
