"""The kinds of value that a config key takes, and the base of its sections."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from wordregions.config.catalog import BENCHMARKS, LAYOUTS, own_benchmark
from wordregions.corpus.text.languages import language_code
from wordregions.files import check_encoding
from wordregions.queries import Matching
from wordregions.spelling import headword


def _text(value: Any) -> Any:
    if not isinstance(value, str):
        raise ValueError("expected text; YAML reads no, on, null and numbers as text only in quotes")
    return value


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number")
    return value


def _location(path: str) -> str:
    if "{" in path or "}" in path:
        raise ValueError("Snakemake cannot use a path with braces")
    return str(Path(path).expanduser())


def _word(entry: str) -> str:
    if not headword(entry):
        raise ValueError("expected a word")
    Matching().entry(entry)
    return entry


def _existing_file(path: str) -> str:
    if not Path(path).is_file():
        raise ValueError("no such file")
    return path


def benchmarks_of(role: str | None) -> AfterValidator:
    """A check of a list of known benchmarks with this `role` or, where the role allows it, paths."""
    known = [name for name, benchmark in BENCHMARKS.items() if role in (None, benchmark.role)]

    def check(entry: str) -> str:
        if entry in known:
            return entry
        if role not in LAYOUTS or entry in BENCHMARKS or not Path(entry).expanduser().exists():
            or_file = ", nor a file" if role in LAYOUTS else ""
            raise ValueError(f"{entry!r} is not one of {', '.join(known)}{or_file}")
        path = _location(entry)
        path = f"./{path}" if path in BENCHMARKS else path
        own_benchmark(path, role)
        return path

    return AfterValidator(lambda entries: list(map(check, entries)))


_as_list = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
_distinct = AfterValidator(lambda values: list(dict.fromkeys(values)))
_filled = Field(min_length=1)

T = TypeVar("T")
# Snakemake's --config passes nested values, null among them, as text.
OrNull = Annotated[T | None, BeforeValidator(lambda value: None if value in ("null", "None") else value)]
Listed = Annotated[list[T], _as_list]  # a single value stands for a list of one
Distinct = Annotated[list[T], _as_list, _distinct]
OneOrMore = Annotated[list[T], _filled, _as_list, _distinct]

Text = Annotated[str, _filled, BeforeValidator(_text)]
Location = Annotated[Text, AfterValidator(_location)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]*$"), BeforeValidator(_text)]
Index = Annotated[int, Field(ge=0), BeforeValidator(_number)]
Count = Annotated[int, Field(ge=1), BeforeValidator(_number)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False), BeforeValidator(_number)]
# Six digits, as in sweep.csv: 0.30000000000000004 from a script means 0.3.
Eps = Annotated[float, Field(gt=0, le=2), BeforeValidator(_number), AfterValidator(lambda x: float(f"{x:g}"))]
Weight = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_number)]
Word = Annotated[Text, AfterValidator(_word)]
Locations = Annotated[list[Location], _filled, _as_list]
Encoding = Annotated[Text, AfterValidator(check_encoding)]
ExistingFile = Annotated[Location, AfterValidator(_existing_file)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            raise ValueError(f"expected a section with the keys {', '.join(cls.model_fields)}")
        for key in values:
            if key not in cls.model_fields:
                close, keys = get_close_matches(str(key), cls.model_fields, n=1), ", ".join(cls.model_fields)
                hint = f"did you mean {close[0]}?" if close else f"the keys here are {keys}"
                raise KeyProblem(str(key), f"unknown key; {hint}")
        return values


class KeyProblem(ValueError):
    """A check of a whole section that blames one of its keys."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


Language = Annotated[Text, AfterValidator(language_code)]
