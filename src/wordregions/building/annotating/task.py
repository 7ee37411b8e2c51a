"""What an annotation is asked to do, in a form that a cluster's jobs can read."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from wordregions.corpus.reading import Reading, read_files
from wordregions.corpus.sentences import write_sentences
from wordregions.corpus.tally import Tally
from wordregions.files import StrPath, atomic, read_json, write_text


@dataclass(frozen=True)
class Options:
    """Every field reaches the jobs, as JSON, and a change in any starts a stopped run afresh."""

    words: list[str]
    reading: Reading
    preset: str


@dataclass(frozen=True)
class Task:
    files: dict[str, str]  # the name by which usages call each path, in the corpus's order
    language: str
    suffix: str  # of the output
    options: Options
    device: str = "auto"

    def save(self, path: Path) -> None:
        write_text(path, json.dumps(asdict(self)))  # as ASCII, since a file's name need not be Unicode

    @classmethod
    def load(cls, path: StrPath) -> "Task":
        fields = read_json(path)
        options = fields["options"] | {"reading": Reading(**fields["options"]["reading"])}
        return cls(**fields | {"options": Options(**options)})

    def read(self, paths: Sequence[str], sentences: StrPath, cores: int | None = 1) -> None:
        """Write the sentences of some of the files."""
        names, tally = {path: self.files[path] for path in paths}, Tally()
        documents = read_files(names, 0, tally, **asdict(self.options.reading))
        with atomic(sentences) as draft:
            write_sentences(documents, draft, self.language, None, tally, cores)
