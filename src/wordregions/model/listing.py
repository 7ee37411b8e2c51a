"""Encode what an inventory says of each sense, so that a corpus's lines can be compared with it."""

import logging
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wordregions.errors import InputError, some_of
from wordregions.induction.assignment import Evidence
from wordregions.inventory.inventory import Inventory
from wordregions.inventory.listed import Listed
from wordregions.inventory.spans import defining_line, example_line, located
from wordregions.model.method import Method
from wordregions.usages import Occurrence, Usages

log = logging.getLogger(__name__)


class Line(NamedTuple):
    sense: int  # its place among the word's
    occurrence: Occurrence
    is_definition: bool = False


class Listing(NamedTuple):
    """A word's listed senses. `points` and `signatures` are their lines' means, or zero without any."""

    senses: Sequence[Listed]
    evidence: Evidence | None
    points: np.ndarray
    signatures: np.ndarray


def lines_of(senses: Sequence[Listed], language: str) -> tuple[list[Line], list[str]]:
    """Also gives the examples in which the headword was not found."""
    lines, lost = [], []
    for place, sense in enumerate(senses):
        if sense.definition:
            lines.append(Line(place, defining_line(sense, language), is_definition=True))
        for example in sense.examples:
            if occurrence := located(example, sense, language):
                lines.append(Line(place, example_line(occurrence, sense, language)))
            else:
                lost.append(f"{sense.word}: {example.text!r:.60}")
    return lines, lost


def _listing(word: str, senses: Sequence[Listed], lines: Sequence[Line], method: Method) -> Listing:
    owners, occurrences, is_definition = zip(*lines, strict=True)
    assert method.signer
    vectors = method.encoding.kept(Usages.of([word] * len(lines), occurrences), method.signer.forms)
    points = method.project(vectors)
    signatures = method.sign(vectors, points, method.substitutes(word, vectors))
    members = (np.arange(len(senses))[:, None] == owners).astype(np.float32)
    shares = members / members.sum(axis=1, keepdims=True).clip(1)
    evidence = Evidence(signatures, np.array(owners), np.array(is_definition), len(senses))
    return Listing(senses, evidence, np.tensordot(shares, points, 1), shares @ signatures)


def check_inventory(inventory: Inventory, method: Method) -> None:
    if not method.signer:
        raise InputError("an inventory cannot be used in the space 'raw'")
    inventory.check_language(method.language)


def listings_of(words: Iterable[str], inventory: Inventory, method: Method) -> dict[str, Listing]:
    """Of those of the stored `words` of which the inventory says anything."""
    check_inventory(inventory, method)
    listings, lost, silent = {}, [], []
    for word in words:
        senses = inventory.senses_of(word)
        lines, without_word = lines_of(senses, method.language)
        lost += without_word
        described = {senses[line.sense].key for line in lines} | {each.parent for each in senses}
        silent += [f"{each.word} {each.key}" for each in senses if each.key not in described]
        if lines:
            listings[word] = _listing(word, senses, lines, method)
    if lost and not inventory.has_wordnet:  # the user cannot mend WordNet's
        log.warning(
            "These examples are not used, as their headword was not found; give its start and end: %s",
            some_of(lost, 8),
        )
    if silent:
        log.warning(
            "These senses get no lines, as they have no definition or example: %s", some_of(silent, 8)
        )
    return listings
