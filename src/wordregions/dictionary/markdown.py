"""Write entries as Markdown."""

from collections.abc import Iterator, Sequence

import regex

from wordregions.dictionary.entries import Citation, Entry, Sense

# Signs that Markdown obeys anywhere, those that it obeys at the start of a line, and what makes a bare link.
_SIGNS = regex.compile(r"[\\`*_\[\]<>&|~$#@{}]|^[-+=]|(?<=^\d+)[.)](?= )|:(?=//)|(?<=www)\.")


def _text(text: str) -> str:
    return _SIGNS.sub(r"\\\g<0>", text)


def _example(example: Citation) -> str:
    source = ", ".join(filter(None, [example.source, example.date]))
    line = f"{_text(example.before)}**{_text(example.form.strip())}**{_text(example.after)}"
    return f"> {line}" + f" — {_text(source)}" * bool(source)


def _paragraphs(sense: Sense, number: str, has_inventory: bool) -> Iterator[str]:
    title = sense.definition or sense.name
    yield f"{'#' * min(2 + number.count('.'), 6)} {number} {_text(title)}".rstrip()
    facts = [f"*{_text(each)}*" for each in (sense.pos, sense.label) if each]
    facts += [_text(sense.frequency) if sense.size else "0 lines: not found in the corpus"]
    facts += [f"first attested in {sense.first}"] * (sense.first is not None)
    facts += [f"key {_text(sense.key)}" if sense.is_listed else "not in the inventory"] * has_inventory
    yield " · ".join([*facts, f"sense {sense.id}"])
    if sense.suggestion:
        yield f"Suggested definition: {_text(sense.suggestion)}"
    for heading, items in (("Patterns", sense.patterns), ("Collocates", sense.collocates)):
        if items:
            yield f"{heading}: {', '.join(f'*{_text(each)}*' for each in items)}"
    yield from map(_example, sense.examples)


def _senses(entry: Entry, parent: int | None, above: str) -> Iterator[str]:
    has_inventory = any(sense.is_listed for sense in entry.senses)
    for place, sense in enumerate(entry.below(parent), 1):
        yield from _paragraphs(sense, f"{above}{place}", has_inventory)
        yield from _senses(entry, sense.id, f"{above}{place}.")


def as_markdown(entries: Sequence[Entry]) -> str:
    blocks = (
        block
        for entry in entries
        for block in (f"# {_text(entry.headword)}", entry.basis, *_senses(entry, None, ""))
    )
    return "\n\n".join(blocks) + "\n"
