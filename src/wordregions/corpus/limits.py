"""The most that a file may ask of memory and time. docs/guides/corpora.md states these."""

from wordregions.errors import InputError

LONGEST_TEXT = 30_000_000  # characters of a line, cell, record or paragraph, or of a file that is read whole
LONGEST_SENTENCE = 100_000  # words, in CoNLL-U or a vertical file's <s>
DEEPEST = 200  # levels of JSON, XML, CHAT's groups or a vertical file's structures
MOST_COLUMNS = 16_384  # as in Excel; also the fields of a corpus's metadata
LARGEST_UNPACKED = 300_000_000  # bytes of an XLSX or DOCX file
MOST_REPEATS = 20  # times its stored size that Parquet may unpack to, once it is over LARGEST_UNPACKED


def too_long(where: object, unit: str) -> InputError:
    return InputError(f"{where}: {unit} is longer than the limit of {LONGEST_TEXT:,} characters; divide it")


def too_deep(where: object) -> InputError:
    return InputError(f"{where}: it is nested more deeply than the limit of {DEEPEST} levels")


def too_wide(where: object) -> InputError:
    return InputError(f"{where}: there are more than the limit of {MOST_COLUMNS:,} columns or fields")
