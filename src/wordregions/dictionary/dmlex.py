"""Write entries as DMLex 1.0, in JSON or XML.

DMLex has no place for counts, dates and patterns, so these are labels of a type of their own.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from wordregions.dictionary.entries import Citation, Entry, Sense, ids_for
from wordregions.dictionary.xml import add, add_marked, as_text
from wordregions.inventory.dmlex import EVIDENCE, SUGGESTED

NAMESPACE = "http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"
_SUBSENSE = {
    "type": "subsensing",
    "memberTypes": [{"role": "super", "type": "sense"}, {"role": "sub", "type": "sense"}],
}


def _filled(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def _evidence(sense: Sense) -> list[str]:
    labels = [
        f"frequency: {sense.frequency}",
        *[f"first attested: {sense.first}"] * (sense.first is not None),
    ]
    labels += [f"pattern: {each}" for each in sense.patterns]
    return labels + [f"collocate: {each}" for each in sense.collocates]


def _example(example: Citation) -> dict[str, Any]:
    before, form, after, source, date = example
    return _filled(
        text=before + form + after,
        headwordMarkers=[{"startIndex": len(before), "endIndex": len(before + form)}],
        sourceElaboration=", ".join(filter(None, [source, date])),
    )


def _sense(sense: Sense, id: str, has_own_name: bool) -> dict[str, Any]:
    definition = _filled(
        text=sense.definition or sense.suggestion, definitionType=SUGGESTED * bool(sense.suggestion)
    )
    examples = {each["text"]: each for each in map(_example, sense.examples)}
    return _filled(
        id=id,
        indicator=sense.name * has_own_name,
        labels=list(dict.fromkeys(filter(None, [sense.label, *_evidence(sense)]))),
        definitions=[definition] * bool(definition),
        examples=list(examples.values()),
    )


def _by_part_of_speech(entry: Entry, ids: dict[int, str]) -> Iterator[dict[str, Any]]:
    """In DMLex, a part of speech belongs to a whole entry."""
    groups, names = defaultdict(list), Counter(sense.name for sense in entry.senses)
    for sense in entry.senses:
        groups[sense.pos].append(_sense(sense, ids[sense.id], names[sense.name] == 1))
    for pos, senses in groups.items():
        yield _filled(
            headword=entry.headword, partsOfSpeech=[pos] * bool(pos), labels=[entry.basis], senses=senses
        )


def _numbered(entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    uses, seen = Counter(each["headword"] for each in entries), Counter[str]()
    for entry in entries:
        seen[word := entry["headword"]] += 1
        yield _filled(headword=word, homographNumber=str(seen[word]) * (uses[word] > 1)) | entry


def _resource(entries: Sequence[Entry]) -> dict[str, Any]:
    ids = ids_for(entries, bool, lambda entry, sense, _: f"{entry.headword}#{sense.key}")
    taken = Counter[str]()
    for own in ids:  # run/NOUN and run/VERB have one headword, and may have the same keys
        for sense, id in own.items():
            taken[id] += 1
            own[sense] = id if taken[id] == 1 else f"{id} ({taken[id]})"
    pairs = list(zip(entries, ids, strict=True))
    relations = [
        {
            "type": _SUBSENSE["type"],
            "members": [{"ref": own[sense.parent], "role": "super"}, {"ref": own[sense.id], "role": "sub"}],
        }
        for entry, own in pairs
        for sense in entry.senses
        if sense.parent is not None
    ]
    evidence = [
        label for entry in entries for sense in entry.senses for label in (entry.basis, *_evidence(sense))
    ]
    return _filled(
        langCode=entries[0].language,
        entries=list(_numbered([each for pair in pairs for each in _by_part_of_speech(*pair)])),
        definitionTypeTags=[
            {"tag": SUGGESTED, "description": "Suggested from another dictionary, and not checked"}
        ]
        * any(sense.suggestion for entry in entries for sense in entry.senses),
        labelTags=[{"tag": label, "typeTag": EVIDENCE} for label in dict.fromkeys(evidence)],
        labelTypeTags=[{"tag": EVIDENCE, "description": "Counted in the corpus"}],
        relations=relations,
        relationTypes=[_SUBSENSE] * bool(relations),
    )


def as_json(entries: Sequence[Entry]) -> str:
    return json.dumps(_resource(entries), indent=1, ensure_ascii=False) + "\n"


_SINGULARS = {"entries": "entry", "partsOfSpeech": "partOfSpeech"}
_ELEMENTS = ("headword", "indicator", "text", "description")  # the other texts are attributes


def _fill(element: Element, values: dict[str, Any]) -> Element:
    """The XML has what the JSON has, and in the same order."""
    for name, value in values.items():
        if name == "text" and "headwordMarkers" in values:
            start, end = values["headwordMarkers"][0].values()
            add_marked(
                SubElement(element, name), value[:start], value[start:end], value[end:], "headwordMarker"
            )
        elif name in _ELEMENTS:
            add(element, name, value)
        elif isinstance(value, str):
            element.set(name, value)
        elif name != "headwordMarkers":
            for item in value:
                _fill(
                    SubElement(element, _SINGULARS.get(name, name[:-1])),
                    {"tag": item} if isinstance(item, str) else item,
                )
    return element


def as_xml(entries: Sequence[Entry]) -> str:
    return as_text(_fill(Element("lexicographicResource", xmlns=NAMESPACE), _resource(entries)))
