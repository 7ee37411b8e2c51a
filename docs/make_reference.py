"""Write reference.md from the signatures and docstrings of the names that `wordregions` exports."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import wordregions

PAGE = Path(__file__).with_name("reference.md")
WIDTH = 100  # of a signature on one line
OPENING = """# API reference

This page lists every public name of `wordregions`, with its arguments. [The guide](api.md) shows
them at work. In Python, `help` gives the same text, with the types:

```python
import wordregions

help(wordregions.find)
```

`python docs/make_reference.py` writes this page from the docstrings."""
FIRST = ("find", "Usages", "SenseModel", "build", "annotate", "explore", "export", "load", "Regions")
# Users do not call these classes, and their other members serve the library.
MEMBERS = {
    "Usages": ("from_frame", "to_frame"),
    "Inventory": ("read", "from_frame", "wordnet", "words", "to_frame"),
    "Regions": ("neighbours", "similarity", "similarity_in_context"),
    "SenseRegions": ("tag", "similarity", "similarity_in_context", "overlap", "inclusion", "hypernymy"),
}


def signature(name: str, callable_: Any) -> str:
    """Without types, and with one argument a line if it is long."""
    arguments = []
    for each in inspect.signature(callable_).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in arguments:
            arguments.append("*")
        if each.name != "self":
            default = repr(each.default).replace("'", '"').replace("<factory>", "{}")
            arguments.append(each.name if each.default is each.empty else f"{each.name}={default}")
    line = f"{name}({', '.join(arguments)})"
    if len(line) > WIDTH:
        line = "\n".join([f"{name}(", *(f"    {each}," for each in arguments), ")"])
    return f"```text\n{line}\n```"


def paragraphs(documented: Any) -> Iterator[str]:
    """A NumPy-style heading becomes bold, and the `name : meaning` lines under it become a list."""
    for paragraph in filter(None, (inspect.getdoc(documented) or "").split("\n\n")):
        if section := re.fullmatch(r"(\w+)\n-+\n(.*)", paragraph, re.S):
            yield f"**{section[1]}**"
            unwrapped = re.sub(r"\n +", " ", section[2])
            paragraph = re.sub(r"^(\w[\w, ]*) : ", r"- `\1`: ", unwrapped, flags=re.M)
        yield paragraph


def members(name: str, owner: type) -> list[str]:
    if name == "SenseModel":
        classes = owner.__mro__[:-1]
        named = {each: inspect.getattr_static(owner, each) for base in classes for each in vars(base)}
        kinds = property, classmethod
        methods = [each for each, it in named.items() if inspect.isfunction(it) or isinstance(it, kinds)]
        return [each for each in methods if not each.startswith("_")]
    return list(MEMBERS.get(name, ()))


def entry(name: str) -> Iterator[str]:
    exported = getattr(wordregions, name)
    yield f"## {name}"
    if not inspect.isclass(exported) or name == "SenseModel":
        yield signature(name, exported)
    yield from paragraphs(exported)
    for member_name in members(name, exported):
        member = getattr(exported, member_name)
        yield f"### {name}.{member_name}"
        if callable(member):
            yield signature(member_name, member)
        yield from paragraphs(member)


def page() -> str:
    names = [*FIRST, *sorted(set(wordregions.__all__) - set(FIRST))]
    contents = ", ".join(f"[{name}](#{name.lower()})" for name in names)
    return "\n\n".join([OPENING, contents, *(block for name in names for block in entry(name))]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
