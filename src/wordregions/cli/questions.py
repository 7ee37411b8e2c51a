"""The subcommands for questions. Each imports what it needs when it runs."""

import logging
import shutil
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import wordregions

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

WORD = "a word, or one of its senses, such as run#5"
FIELD = "a field of the metadata, such as year or genre"
BINS = "a width, such as 50 or month; cut points, such as 1900,1950; or categories in order"

log = logging.getLogger(__name__)


def _condition(text: str) -> tuple[str, str]:
    field, equals, value = text.partition("=")
    if not (equals and field.strip()):
        raise ArgumentTypeError(f"expected FIELD=VALUE, such as year=1990, not {text!r}")
    return field.strip(), value


def add_question(
    command: Callable[..., ArgumentParser], run: Callable[[Namespace], None], purpose: str
) -> Callable:
    """A subcommand that answers with a table. Gives the function that adds its further arguments."""
    sub = command(run.__name__, purpose, answers=True)
    sub.set_defaults(run=run)
    sub.add_argument("--out", metavar="FILE", help="save the table as .csv or .xlsx")
    return sub.add_argument


def add_commands(command: Callable[..., ArgumentParser]) -> None:
    """Each sets the default `run` to its function."""
    window = {"type": int, "default": 5, "metavar": "N", "help": "a collocate's reach in words (default: 5)"}
    add = add_question(command, concordance, "list a word's usages in their contexts, with their senses")
    add("word", metavar="WORD", help=WORD)
    add("--sense", type=int, metavar="ID", help="only this sense")
    add(
        "--where",
        type=_condition,
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="only lines with this value, or in a range such as year=1900..1949; may be repeated",
    )
    add("--collocate", metavar="WORD", help="only the lines behind this collocate")
    add("--window", **window)
    add("--sort", choices=["corpus", "left", "right", "typicality"], default="corpus")
    add("--show", action="append", metavar="FIELD", help="print this, such as id, in place of the document")

    add = add_question(command, collocates, "list the words that stand near each sense, by logDice")
    add("word", metavar="WORD", help=WORD)
    add("--top", type=int, default=15, metavar="N", help="collocates of each sense (default: 15)")
    add("--window", **window)

    add = add_question(
        command, change, "rank the words by change, or give one word's senses period by period"
    )
    add("word", nargs="?", metavar="WORD", help=WORD)
    add("--by", required=True, metavar="FIELD", help=FIELD)
    add("--bins", help=BINS)
    add("--plot", metavar="FILE", help="save a plot as .png, .svg or .pdf")

    sub = command("plot", "draw a word's usages by sense")
    sub.set_defaults(run=plot)
    sub.add_argument("word", metavar="WORD")
    sub.add_argument("--out", required=True, metavar="FILE", help="a .png, .svg or .pdf")


def _sources(options: Namespace) -> list[str]:
    from wordregions.model.storage.folder import Folder

    return Folder(options.folder).sources()


def answer(
    options: Namespace, table: "pd.DataFrame", lines: Iterable[str], sources: Sequence[str] | None = None
) -> None:
    """As a file, as JSON, or else as text. The `sources` are by default those of the model."""
    from wordregions.views.frames import counted
    from wordregions.views.tables import as_json, write_table

    if options.out:
        write_table(table, options.out, _sources(options) if sources is None else sources)
        log.info("Wrote %s to %s", counted(len(table), "row"), options.out)
    if options.json:
        print(as_json(table))
    elif not options.out:
        for line in lines:
            print(line)


def _save(options: Namespace, figure: "Figure", path: str) -> None:
    from wordregions.views.canvas import save_plot

    save_plot(figure, path, _sources(options))
    log.info("Wrote %s", path)


def concordance(options: Namespace) -> None:
    from wordregions.analysis.metadata import column_named
    from wordregions.views.terminal import concordance_lines

    model, where = wordregions.SenseModel.load(options.folder), defaultdict(list)
    for field, value in options.where:
        where[field].append(value)
    choices = {name: getattr(options, name) for name in ("sense", "collocate", "window", "sort")}
    table = model.concordance(options.word, where=where, **choices)
    shown = [column_named(name, list(table.columns)) for name in options.show or ["document"]]
    answer(options, table, concordance_lines(table, shown, shutil.get_terminal_size((120, 0)).columns))
    [sense, *_] = model.regions_[options.word]
    kept = len(model._lexicon[sense.word].usages)
    if kept < sense.frequency:
        log.info("%s", f"Lines: {len(table):,} of {kept:,} sampled from {sense.frequency:,} in the corpus.")
    else:
        log.info("%s", f"Lines: {len(table):,} of all {kept:,}.")


def collocates(options: Namespace) -> None:
    from wordregions.views.terminal import collocate_lines

    model = wordregions.SenseModel.load(options.folder)
    table = model.collocates(options.word, window=options.window, top=options.top)
    answer(options, table, collocate_lines(model.regions_, options.word, table))


def change(options: Namespace) -> None:
    from wordregions.analysis.periods import group, grouped_for_ranking
    from wordregions.views.tables import check_table_path
    from wordregions.views.terminal import change_lines, timeline_lines

    if options.out:
        check_table_path(options.out, _sources(options))
    if options.plot:
        from wordregions.views import canvas, plots

        canvas.check_plot_path(options.plot, _sources(options))
    model, word, by, bins = (
        wordregions.SenseModel.load(options.folder),
        options.word,
        options.by,
        options.bins,
    )
    if word is None:
        table = model.change(by, bins)
        if options.plot:
            _save(options, plots.plot_ranking(table, by), options.plot)
        return answer(
            options,
            table,
            change_lines(model.regions_, table, grouped_for_ranking(model.usages_, by, bins)),
        )
    table = model.timeline(word, by, bins)
    if options.plot:
        _save(
            options,
            plots.plot_timeline(model.regions_, word, table, group(model.usages_, by, bins)),
            options.plot,
        )
    answer(options, table, timeline_lines(model.regions_, word, by, table))


def plot(options: Namespace) -> None:
    _save(options, wordregions.SenseModel.load(options.folder).plot(options.word), options.out)
