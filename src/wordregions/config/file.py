"""Read a config from YAML."""

from pathlib import Path
from typing import Any

import yaml

from wordregions.errors import InputError
from wordregions.files import StrPath


class _OnceEach(yaml.SafeLoader):
    """PyYAML lets the later of two equal keys win, which drops a whole section without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        lines: dict[str, int] = {}
        for key, _ in node.value:
            name, line = str(key.value), key.start_mark.line + 1
            if name in lines:
                raise InputError(
                    f"line {line}: the key `{name}` is repeated from line {lines[name]}; join the two"
                )
            lines[name] = line
        return super().construct_mapping(node, deep)


def read_config(path: StrPath) -> dict:
    try:
        values = yaml.load(Path(path).read_bytes(), _OnceEach) or {}
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} is not YAML: {error}") from error
    if not isinstance(values, dict):
        raise InputError(f"{path} must hold keys and their values, as config.yaml does")
    return values
