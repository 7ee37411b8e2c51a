"""The adapters that ship. Each serves one commit of its model, and is known by a hash of its weights."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from safetensors import safe_open

from wordregions.encoders import EncoderSettings
from wordregions.errors import InputError

SHIPPED = Path(__file__).parent


class Shipped(NamedTuple):
    path: Path
    revision: str
    depth: int  # the model's number of layers


@cache
def shipped() -> dict[str, Shipped]:
    """By id."""
    found = {}
    for path in sorted(SHIPPED.glob("*.safetensors")):
        with safe_open(path, "numpy") as saved:
            about = saved.metadata()
        found[about["id"]] = Shipped(path, about["revision"], int(about["depth"]))
    return found


def with_adapter(settings: EncoderSettings) -> EncoderSettings:
    """Pinned settings, with the adapter that serves their model if one ships and the top layer is run."""
    model = settings.revision, max(settings.layers)
    serving = (name for name, each in shipped().items() if (each.revision, each.depth) == model)
    return replace(settings, adapter=next(serving, ""))


def weights_of(adapter: str) -> Path:
    if adapter not in shipped():
        raise InputError(
            f"the senses were found with the adapter {adapter}, which this installation of wordregions "
            "lacks; build them again, which keeps their corrections"
        )
    return shipped()[adapter].path
