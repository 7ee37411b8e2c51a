"""The subcommands for a dictionary's entries. Each imports what it needs when it runs."""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

import wordregions
from wordregions.cli.questions import WORD, add_question, answer

DICTIONARY = "a file of senses, or wordnet"

log = logging.getLogger(__name__)


def add_commands(command: Callable[..., ArgumentParser]) -> None:
    """Each sets the default `run` to its function."""
    add = add_question(command, examples, "list each sense's best dictionary examples")
    add("word", metavar="WORD", help=WORD)
    add("--count", type=int, default=3, metavar="N", help="of each sense (default: 3)")

    add = add_question(command, patterns, "list the phrases in which each sense recurs")
    add("word", metavar="WORD", help=WORD)
    add("--top", type=int, default=10, metavar="N", help="of each sense and relation (default: 10)")

    add_question(command, unrecorded, "rank the senses that the inventory lacks")

    add = add_question(command, suggestions, "suggest a dictionary's definitions for a word's senses")
    add("word", metavar="WORD", help=WORD)
    add("--dictionary", default="wordnet", metavar="FILE", help=f"{DICTIONARY}, which is the default")

    sub = command("entry", "write dictionary entries")
    sub.set_defaults(run=entry)
    add = sub.add_argument
    add("words", nargs="*", metavar="WORD", help="default: all")
    add(
        "--format",
        choices=["markdown", "dmlex", "tei"],
        type=str.lower,
        help="default: by --out, or markdown",
    )
    add("--out", metavar="FILE", help="ends in .md; in .json or .xml for DMLex; or in .xml for TEI Lex-0")
    add(
        "--suggest",
        metavar="FILE",
        help=f"where missing definitions are suggested from: {DICTIONARY}, or none "
        "(default: wordnet, for English without an inventory)",
    )


def examples(options: Namespace) -> None:
    from wordregions.views.entries import example_lines

    model = wordregions.SenseModel.load(options.folder)
    table = model.examples(options.word, options.count)
    answer(options, table, example_lines(model.regions_, options.word, table))


def patterns(options: Namespace) -> None:
    from wordregions.views.entries import pattern_lines

    model = wordregions.SenseModel.load(options.folder)
    table = model.patterns(options.word, top=options.top)
    answer(options, table, pattern_lines(model.regions_, options.word, table))


def unrecorded(options: Namespace) -> None:
    from wordregions.views.entries import unrecorded_lines

    table = wordregions.SenseModel.load(options.folder).unrecorded()
    answer(options, table, unrecorded_lines(table))


def suggestions(options: Namespace) -> None:
    from wordregions.views.entries import suggestion_lines

    model = wordregions.SenseModel.load(options.folder)
    table = model.suggestions(options.word, options.dictionary)
    answer(options, table, suggestion_lines(model.regions_, options.word, table))


def entry(options: Namespace) -> None:
    suggest: Any = False if (options.suggest or "").lower() == "none" else options.suggest
    model = wordregions.SenseModel.load(options.folder)
    text = model.entry(options.words or None, options.format, options.out, suggest=suggest)
    if options.out:
        log.info("Wrote %s", options.out)
    else:
        print(text, end="")
