"""The command line's arguments."""

import argparse
from typing import Any

from wordregions.cli import corrections, dictionary, questions, scanning

# The flag of `build` for each config key that a message may name.
FLAGS = {
    "corpus.source": "CORPUS",
    "corpus.format": "--format",
    "corpus.text_field": "--text-column",
    "corpus.encoding": "--encoding",
    "corpus.language": "--language",
    "corpus.metadata": "--metadata",
    "corpus.metadata_encoding": "--metadata-encoding",
    "corpus.name_pattern": "--name-pattern",
    "words.encoding": "--words-encoding",
    "words.top": "--top",
    "encoder.model": "--model",
    "encoder.device": "--device",
    "best.inventory": "--inventory",
    "best.preset": "--preset",
    "max_occurrences": "--max-occurrences",
}


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"wordregions {version('wordregions')}")
        parser.exit()


def add_device_flag(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--device", choices=["auto", "cpu", "cuda", "mps"], help="where the encoder runs (default: auto)"
    )


def add_preset_flag(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--preset",
        choices=["exact", "balanced", "fast"],
        type=str.lower,
        help="how much is left to a small encoder (default: balanced)",
    )


def add_reading_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "--format",
        metavar="NAME",
        help="such as text, paragraphs, csv, conllu, vertical or tei (default: by the file)",
    )
    add("--text-column", metavar="NAME", help="the column or field that holds the text (default: text)")
    add(
        "--encoding",
        metavar="NAME",
        help="of the files that are not UTF-8 and do not tell theirs, such as cp1252",
    )
    add("--metadata", metavar="FILE", help="a CSV or XLSX table with a row for each file or document")
    add("--metadata-encoding", metavar="NAME", help="of that table, if it differs")
    add(
        "--name-pattern",
        metavar="PATTERN",
        help="read metadata from file names, as '{year}_{author}.txt' does",
    )


def _build(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "corpus",
        nargs="+",
        metavar="CORPUS",
        help="files, folders and globs; `sample` is 106 Wikipedia articles",
    )
    add("--out", required=True, metavar="DIR", help="where the regions go")
    add(
        "--word",
        action="append",
        default=[],
        help="a word or phrase, or 'run/VERB', 'Jahr|Jahre' or 'jahr*'; give it again for each further one",
    )
    words = command.add_mutually_exclusive_group()
    words.add_argument("--words", metavar="FILE", help="a list of words or phrases")
    words.add_argument("--top", type=int, metavar="N", help="the N commonest content words (default: 100)")
    add(
        "--inventory",
        metavar="FILE",
        help="senses in CSV, XLSX, JSON, DMLex or TEI Lex-0; or wordnet (default: as in --out)",
    )
    add("--lemmas", action="store_true", help="let each word stand for all its inflected forms")
    add("--case-sensitive", action="store_true", help="tell US from us")
    add(
        "--model",
        metavar="NAME",
        help="a Hugging Face encoder or its folder, or large (default: BERT, or XLM-R outside English)",
    )
    add(
        "--granularity",
        choices=["coarse", "fine"],
        help="fine gives more senses (default: as in --out, or coarse)",
    )
    add(
        "--replace",
        action="store_true",
        help="drop the words and the settings that --out has from earlier builds",
    )
    add_device_flag(command)
    add(
        "--precision",
        choices=["auto", "float32", "bfloat16", "int8"],
        help="of the encoder; float32 rounds least (default: auto, which is bfloat16 where that is faster)",
    )
    add("--language", metavar="CODE", help="the corpus's language, such as fr or ja (default: en)")
    add(
        "--max-occurrences",
        type=int,
        metavar="N",
        help="lines kept of each word (default: 5,000, and 100 for --top)",
    )
    add_preset_flag(command)
    add("--balance", metavar="FIELD", help="share each word's sample equally among a metadata field's values")
    add_reading_flags(command)
    add("--words-encoding", metavar="NAME", help="of the word list and the inventory, if it differs")
    add(
        "--work",
        metavar="DIR",
        help="for vectors and sentences; builds may share it (default: work, inside --out)",
    )
    add("--cores", type=int, metavar="N", help="default: all")
    add("--profile", metavar="DIR", help="a Snakemake profile, such as profiles/slurm, to build on a cluster")
    add("--configfile", metavar="FILE", help="YAML with any other keys of the workflow's config")
    add("--dry-run", action="store_true", help="say how much would be encoded and how long it would take")


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="wordregions", description="Find and explore a corpus's word senses.")
    root.add_argument(
        "--version", action=_Version, nargs=0, default=argparse.SUPPRESS, help="show the version"
    )
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(
        name: str, purpose: str, reads: bool = True, answers: bool = False
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        if reads:
            sub.add_argument("folder", metavar="DIR", help="the folder of a build or a run")
        if answers:
            sub.add_argument("--json", action="store_true", help="answer in JSON")
        return sub

    _build(command("build", "find the senses of words in a corpus", reads=False))
    add = command("senses", "list a word's senses", answers=True).add_argument
    add("word", metavar="WORD", help="a word, or one of its senses, such as run#5")
    add_device_flag(tag := command("tag", "give each occurrence of a word in a text its sense", answers=True))
    add = tag.add_argument
    add("text", metavar="TEXT", help="the text itself, or - to read it from standard input")
    add("--word", required=True, help="a word; with a sense, such as run#5, only its occurrences are given")
    add("--model", metavar="DIR", help="the new place of a local model that has moved")
    add = command(
        "compare", "measure two words' similarity, overlap and inclusion", answers=True
    ).add_argument
    add("words", nargs=2, metavar="WORD", help="a word, or one of its senses")
    questions.add_commands(command)
    scanning.add_command(command)
    corrections.add_commands(command)
    dictionary.add_commands(command)
    add = command("serve", "open the workbench, a page on which to read and correct the senses").add_argument
    add("--port", type=int, default=0, metavar="N", help="on this computer (default: any free one)")
    add = command("explore", "write a page on which to read the senses offline").add_argument
    add("--out", required=True, metavar="FILE.html")
    add("--words", metavar="FILE", help="a list of the words to show (default: all)")
    add = command("export", "write the sense vectors for other programs").add_argument
    add("--format", required=True, choices=["word2vec", "projector"])
    add("--out", required=True, metavar="PATH", help="a file for word2vec, a folder for the projector")
    command("run", "run the experiment's workflow; all further arguments go to Snakemake", reads=False)
    return root
