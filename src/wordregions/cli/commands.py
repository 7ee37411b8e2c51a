"""What each subcommand does and prints."""

import json
import shlex
import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

import wordregions
from wordregions.corpus.search.word_lists import read_entries
from wordregions.errors import InputError
from wordregions.model.descriptions import BLANK
from wordregions.model.regions import Region
from wordregions.model.sense_regions import SenseRegions
from wordregions.model.storage.reading import load, load_senses
from wordregions.usages import Occurrence
from wordregions.views.frames import counted, sampled, summary


def _print_json(value: object) -> None:
    print(json.dumps(value, indent=1, ensure_ascii=False))


def _title(region: Region) -> str:
    return f"{region.word}#{region.id}  {region.name}".strip()


def _written(region: Region) -> str:
    """What the inventory or the user says of a sense, beyond its name."""
    parts = [region.key, region.pos, region.label, region.definition]
    parts += [f"a subsense of #{region.parent}"] * (region.parent is not None)
    return " · ".join(part for part in parts if part and part != region.name)


def build(options: Namespace) -> None:
    from wordregions.config.file import read_config

    given = {
        key: value for key, value in vars(options).items() if key not in ("command", "configfile", "word")
    }
    config = read_config(options.configfile) if options.configfile else {}
    if options.word:
        given["words"] = options.word + ([Path(options.words)] if options.words else [])
    regions = wordregions.build(**given, config=config)
    if regions is not None:
        out, word = shlex.quote(options.out), max(regions, key=lambda word: len(regions.ids(word)))
        print(f"{summary(regions)} in {out}. Next:")
        print(f"  wordregions senses {out} {shlex.quote(word)}")
        if regions.table["key"].null_count < regions.count():
            print(f"  wordregions unrecorded {out}")
        print(f"  wordregions serve {out}")


def senses(options: Namespace) -> None:
    regions = load(options.folder)
    found = list(zip(regions[options.word], regions.neighbours(options.word), strict=True))
    if options.json:
        records = [
            {
                name: getattr(region, name)
                for name in ("id", "name", "size", "share", "extent", "first", *BLANK)
            }
            | {
                "neighbours": [each._asdict() for each in near],
                "examples": [each._asdict() for each in region.examples],
            }
            for region, near in found
        ]
        return _print_json(records)
    word, frequency = found[0][0].word, found[0][0].frequency
    seen = (
        f"{counted(frequency, 'time')} in the corpus" if frequency else "not in the corpus, so encoded alone"
    )
    print(f"{word}: {counted(len(regions.ids(word)), 'sense')}; {seen}")
    for region, near in found:
        size = sampled(region.size, region.lines, frequency)
        first = "" if region.first is None else f", first in {region.first}"
        print(f"\n{_title(region)}  ({region.share:.0%}, {size}{first})")
        if written := _written(region):
            print(f"  {written}")
        if near and region.size:
            print("  near: " + ", ".join(f"{each.word}#{each.id} {each.similarity:.2f}" for each in near))
        for example in region.examples:
            print(f"  - {example.marked()}")


def tag(options: Namespace) -> None:
    regions = load_senses(options.folder, "tag", options.model, options.device or "auto")
    word = regions.headword(options.word)
    try:
        text = (sys.stdin.buffer.read() if options.text == "-" else options.text.encode()).decode("utf-8-sig")
    except UnicodeError as error:
        raise InputError("the text is not UTF-8") from error
    tags = regions.tag(text, options.word)
    if options.json:
        return _print_json(list(map(asdict, tags)))
    if not tags:
        print(f"{regions.key(options.word)!r} does not occur in the text.")
    for each in tags:
        sense = "no known sense" if each.sense is None else _title(regions[f"{word}#{each.sense}"][0])
        print(f"{each.start}-{each.end}  {sense}  ({each.confidence:.0%})")
        print(f"  {Occurrence(text, each.start, each.end).marked()}")


def compare(options: Namespace) -> None:
    regions = load(options.folder)
    one, two = map(regions.key, options.words)
    values: dict = {"similarity": regions.similarity(one, two)}
    values |= dict.fromkeys(["overlap", "inclusion_1_in_2", "inclusion_2_in_1"])
    if isinstance(regions, SenseRegions):  # the paper's regions have no extent
        values["overlap"] = regions.overlap(one, two)
        values["inclusion_1_in_2"] = regions.inclusion(one, two)
        values["inclusion_2_in_1"] = regions.inclusion(two, one)
    if options.json:
        return _print_json({"word1": one, "word2": two} | values)
    labels = "similarity", "overlap", f"inclusion of {one} in {two}", f"inclusion of {two} in {one}"
    for label, value in zip(labels, values.values(), strict=True):
        if value is not None:
            print(f"{value:6.3f}  {label}")


def serve(options: Namespace) -> None:
    from wordregions.views.workbench.server import serve

    serve(options.folder, options.port)


def explore(options: Namespace) -> None:
    words = read_entries(options.words) if options.words else None
    print(f"Wrote {wordregions.explore(options.folder, options.out, words)}; open it in a browser.")


def export(options: Namespace) -> None:
    print("Wrote", " and ".join(map(str, wordregions.export(options.folder, options.out, options.format))))
