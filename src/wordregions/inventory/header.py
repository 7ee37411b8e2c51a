"""Check the keys of a saved model's header. A fault is a ValueError, to which `Folder` adds the file."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args, get_origin, get_type_hints

from wordregions.encoders import EncoderSettings
from wordregions.induction.clusterers import Setting
from wordregions.induction.recipe import Recipe
from wordregions.queries import Matching

_KEYS = {
    "encoder": dict,
    "model_nearby": str | None,
    "language": str,
    "matching": dict,
    "layer": int,
    "clustering": dict,
    "recipe": dict,
    "unused_ids": dict[str, int],
    "balance": str | None,
    "sources": list[str],
    "corrections": list[dict],
}
_NEEDED = {
    1: ["encoder", "layer", "clustering"],
    2: ["encoder", "language", "recipe"],
    3: ["encoder", "language", "layer", "clustering"],
    4: ["encoder", "language", "layer", "clustering", "corrections"],
}
# The class of each group of settings, and the keys that every format has. The others have defaults.
_GROUPS = {
    "encoder": (EncoderSettings, ["model", "layers", "revision", "max_tokens"]),
    "matching": (Matching, []),
    "clustering": (Setting, ["method"]),
    "recipe": (Recipe, ["drop", "sense_layers", "word_layers", "split"]),
}


def _is_a(value: Any, kind: Any) -> bool:
    """Whether a value from JSON suits an annotation."""
    parts = get_args(kind)
    if get_origin(kind) is tuple:
        return isinstance(value, list) and bool(value) and all(_is_a(each, parts[0]) for each in value)
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_is_a(each, parts[0]) for each in value)
    if get_origin(kind) is dict:
        return isinstance(value, dict) and all(_is_a(each, parts[1]) for each in value.values())
    if parts:
        return any(_is_a(value, part) for part in parts)
    return isinstance(value, int | float if kind is float else kind)


def _check(values: dict, kinds: Mapping[str, Any], needed: Iterable[str], prefix: str = "") -> None:
    for key in needed:
        if key not in values:
            raise ValueError(f"it has no key `{prefix}{key}`")
    for key, kind in kinds.items():
        if key in values and not _is_a(values[key], kind):
            raise ValueError(f"`{prefix}{key}` cannot be {values[key]!r:.80}")


def check_header(header: dict) -> None:
    _check(header, _KEYS, _NEEDED[header["format_version"]])
    for name, (settings, needed) in _GROUPS.items():
        if name in header:
            kinds = get_type_hints(settings)
            _check(header[name], kinds, needed, f"{name}.")
            if unknown := sorted(header[name].keys() - kinds.keys()):
                raise ValueError(f"this release knows no key `{name}.{unknown[0]}`")
    if header["format_version"] > 1 and header.get("clustering", {}).get("method") == "best":
        _check(header, {}, ["recipe"])
