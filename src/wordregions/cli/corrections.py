"""The subcommands `edit` and `annotate`. Each imports what it needs when it runs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

import wordregions
from wordregions.errors import InputError

if TYPE_CHECKING:
    from wordregions.model.estimator import SenseModel

# What follows each action.
ACTIONS = {
    "merge": "ID ID...",
    "split": "ID",
    "rename": "ID NAME",
    "move": "USAGE... ID",
    "new": "USAGE...",
    "describe": "ID",
    "pin": "USAGE...",
    "undo": "[STEP]",
}
_DESCRIBED = ("definition", "pos", "label", "parent")
_FORMS = " | ".join(f"{action} {values}".strip() for action, values in ACTIONS.items())


def add_commands(command: Callable[..., ArgumentParser]) -> None:
    """Each sets the default `run` to its function."""
    sub = command("edit", "correct a word's senses, or list the corrections")
    sub.usage = f"%(prog)s DIR [WORD [{_FORMS}]]\n       %(prog)s DIR --apply FILE"
    sub.add_argument("word", nargs="?", metavar="WORD")
    sub.add_argument("action", nargs="*", metavar="ACTION", help=_FORMS)
    sub.add_argument("--name", help="of the sense that `new` makes")
    sub.add_argument("--definition", metavar="TEXT", help="for `describe`; an empty text takes it away")
    sub.add_argument("--pos", metavar="TEXT", help="for `describe`: a part of speech")
    sub.add_argument("--label", metavar="TEXT", help="for `describe`: a usage label, such as formal")
    sub.add_argument("--parent", metavar="ID", help="for `describe`: the sense above a subsense; -1 is none")
    sub.add_argument(
        "--apply",
        metavar="FILE",
        help="a concordance whose senses were changed, or a file of corrections",
    )
    sub.set_defaults(run=edit)

    from wordregions.cli.arguments import (  # which imports this module
        add_device_flag,
        add_preset_flag,
        add_reading_flags,
    )

    sub = command("annotate", "give every occurrence of the words in a corpus its sense")
    sub.add_argument("corpus", nargs="+", metavar="CORPUS", help="files, folders and globs")
    sub.add_argument("--out", required=True, metavar="FILE", help="ends in .csv, .jsonl, .parquet or .conllu")
    sub.add_argument("--word", action="append", help="give it again for each further one (default: all)")
    add_reading_flags(sub)
    add_device_flag(sub)
    sub.add_argument("--model", metavar="DIR", help="the new place of a local model that has moved")
    add_preset_flag(sub)
    sub.add_argument(
        "--profile", metavar="DIR", help="a Snakemake profile, such as profiles/slurm, to label on a cluster"
    )
    sub.set_defaults(run=annotate)


def _id(text: str) -> int:
    try:
        return int(text.removeprefix("#"))
    except ValueError:
        raise InputError(f"a sense's id is a whole number, as `senses` shows after #, not {text!r}") from None


def _check_flags(options: Namespace) -> None:
    for flag, action in {"name": "new", **dict.fromkeys(_DESCRIBED, "describe")}.items():
        if getattr(options, flag) is not None and options.action[:1] != [action]:
            raise InputError(f"--{flag} goes with `{action}` alone")


def _correct(model: "SenseModel", options: Namespace) -> None:
    word, (action, *values) = options.word, options.action
    match action, values:
        case "merge", [_, _, *_]:
            model.merge(word, map(_id, values))
        case "split", [sense]:
            model.split(word, _id(sense))
        case "rename", [sense, given]:
            model.rename(word, _id(sense), given)
        case "move", [*usages, sense] if usages:
            model.move(usages, _id(sense), word)
        case "new", [_, *_]:
            model.new_sense(word, values, options.name)
        case "describe", [sense]:
            written = {flag: getattr(options, flag) for flag in _DESCRIBED}
            written["parent"] = _id(options.parent) if options.parent else None
            model.describe(word, _id(sense), **written)
        case "pin", [_, *_]:
            model.pin(values, word)
        case "undo", [] | [_]:
            model.undo(word, *values)
        case _ if action in ACTIONS:
            hint = "; put a name of several words in quotes" * (action == "rename" and len(values) > 2)
            hint += ", then --definition, --pos, --label or --parent" * (action == "describe")
            raise InputError(f"{action} takes {ACTIONS[action]}{hint}")
        case _:
            raise InputError(f"after the word comes {_FORMS}, not {action!r}")


def _print_senses(model: "SenseModel", word: str) -> None:
    from wordregions.views.frames import counted

    for sense in model.regions_.get(word, []):
        print(f"  {word}#{sense.id}  {sense.name}  ({sense.share:.0%}, {counted(sense.size, 'usage')})")


def _list(model: "SenseModel", word: str | None) -> None:
    corrections = model._lexicon.corrections
    if word is not None and word not in [each.word for each in corrections]:
        word = model.regions_.headword(word)
    listed = [each for each in corrections if word in (None, each.word)]
    for each in listed:
        print(f"{each}" + f"  (not applied: {each.waiting})" * bool(each.waiting))
    if not listed:
        print("No corrections.")


def edit(options: Namespace) -> None:
    from wordregions.model.estimator import SenseModel
    from wordregions.model.storage.folder import Folder
    from wordregions.views.frames import counted

    _check_flags(options)
    if options.apply is not None and options.word is not None:
        raise InputError("give either a word and its correction, or --apply")
    if options.apply is None and not options.action:
        return _list(SenseModel.load(options.folder), options.word)
    folder = Folder(options.folder)
    folder.header()  # before the lock, which would make the folder
    with folder.locked():
        model = SenseModel.load(options.folder)
        before = model._lexicon.corrections
        if options.apply is None:
            _correct(model, options)
        else:
            listed = model._corrections_in(options.apply)
            model._apply(listed)
        if (after := model._lexicon.corrections) != before:
            model.save(options.folder)
    changes = after[len(before) :]
    if len(after) < len(before):
        changes = (
            next(old for old, new in zip(before, [*after, None], strict=True) if not new or old.id != new.id),
        )
        print(f"Undid: {changes[0]}")
    elif options.apply is not None:
        applied, known = sum(not each.waiting for each in changes), len(listed) - len(changes)
        print(
            f"Applied {counted(applied, 'correction')}." + f" The model had {known:,} already." * (known > 0)
        )
    for word in dict.fromkeys(each.word for each in changes):
        _print_senses(model, word)


def annotate(options: Namespace) -> None:
    from wordregions.views.frames import counted

    flags = (
        "format",
        "text_column",
        "encoding",
        "metadata",
        "metadata_encoding",
        "name_pattern",
        "preset",
        "device",
        "profile",
    )
    given = {key: value for key, value in vars(options).items() if key in flags and value is not None}
    counts = wordregions.annotate(
        options.folder, options.corpus, options.out, options.word, encoder=options.model, **given
    )
    total, unknown = int(counts["count"].sum()), int(counts.loc[counts["sense"] < 0, "count"].sum())
    words = counted(counts["word"].nunique(), "word")
    print(f"Wrote {counted(total, 'usage')} of {words} to {options.out}; {unknown:,} of no known sense.")
