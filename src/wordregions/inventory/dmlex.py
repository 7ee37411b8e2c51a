"""Read an inventory from DMLex 1.0, in JSON or XML."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from wordregions.errors import InputError
from wordregions.inventory.listed import Example
from wordregions.inventory.markup import marked_example, text_of
from wordregions.inventory.rows import Row

# In the files that wordregions writes: the type of the labels that hold counts, dates and patterns, and that
# of a definition which the user has not written. Neither is read back.
EVIDENCE, SUGGESTED = "corpus-evidence", "suggested"


def _example_from_xml(element: Element) -> dict[str, Any]:
    text = element.find("text")
    example = Example("") if text is None else marked_example(text, text.find("headwordMarker"))
    markers = [] if example.start is None else [{"startIndex": example.start, "endIndex": example.end}]
    return {"text": example.text, "headwordMarkers": markers}


def _sense_from_xml(sense: Element) -> dict[str, Any]:
    return sense.attrib | {
        "indicator": text_of(sense.find("indicator")),
        "labels": [each.get("tag", "") for each in sense.findall("label")],
        "definitions": [each.attrib | {"text": text_of(each)} for each in sense.findall("definition")],
        "examples": list(map(_example_from_xml, sense.findall("example"))),
    }


def from_xml(root: Element) -> dict[str, Any]:
    """What is read of a resource, as JSON has it."""
    entries = [
        {
            "headword": text_of(entry.find("headword")),
            "partsOfSpeech": [each.get("tag", "") for each in entry.findall("partOfSpeech")],
            "senses": list(map(_sense_from_xml, entry.findall("sense"))),
        }
        for entry in root.iter("entry")
    ]
    relations = [
        each.attrib | {"members": [member.attrib for member in each.findall("member")]}
        for each in root.iter("relation")
    ]
    tags = [each.attrib for each in root.iter("labelTag")]
    return {"entries": entries, "relations": relations, "labelTags": tags}


def _parents(resource: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The id of each subsense, with that of its sense. DMLex leaves the roles' names to the dictionary."""
    for relation in resource.get("relations", []):
        if "subsens" in relation["type"].lower().replace("-", ""):
            members = sorted(relation["members"], key=lambda each: each.get("role", "").startswith("sub"))
            yield from ((each["ref"], members[0]["ref"]) for each in members[1:])


def _example(example: dict[str, Any], place: str) -> Example:
    text = example["text"]
    for marker in example.get("headwordMarkers", []):
        start, end = marker["startIndex"], marker["endIndex"]
        if not (0 <= start < end <= len(text) and text[start:end].strip()):
            raise InputError(f"{place}: a headwordMarker marks no word in {text!r:.60}")
        return Example(text, start, end)
    return Example(" ".join(text.split()))


def _rows(resource: dict[str, Any], path: object) -> Iterator[Row]:
    evidence = {each["tag"] for each in resource.get("labelTags", []) if each.get("typeTag") == EVIDENCE}
    parents = dict(_parents(resource))
    for number, entry in enumerate(resource.get("entries", []), 1):
        place, word = f"{path}, entry {number}", " ".join(entry.get("headword", "").split())
        if not word:
            raise InputError(f"{place} has no headword")
        for rank, sense in enumerate(entry.get("senses", []), 1):
            definitions = [
                each for each in sense.get("definitions", []) if each.get("definitionType") != SUGGESTED
            ]
            indicator, id = sense.get("indicator", ""), sense.get("id", "")
            examples = [_example(each, place) for each in sense.get("examples", []) if each["text"].strip()]
            yield Row(
                place,
                word,
                key=id.removeprefix(f"{word}#") or indicator or str(rank),
                definition="; ".join(" ".join(each["text"].split()) for each in definitions)
                or ("" if examples else indicator),
                pos=", ".join(entry.get("partsOfSpeech", [])),
                label=", ".join(each for each in sense.get("labels", []) if each not in evidence),
                parent=parents.get(id, "").removeprefix(f"{word}#"),
                examples=tuple(examples),
                homograph=f"entry {number}",
            )


def read_dmlex(resource: dict[str, Any], path: object) -> list[Row]:
    """A sense's key is its id, or else its indicator or its number."""
    try:
        return list(_rows(resource, path))
    except (KeyError, IndexError, TypeError, AttributeError) as error:
        cause = f"a part has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} is not laid out as DMLex 1.0: {cause}") from error
