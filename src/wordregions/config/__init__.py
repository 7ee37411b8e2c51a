"""The workflow's settings. config.yaml shows these defaults, and explains each key."""

import re
from collections.abc import Mapping
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationError, model_validator

from wordregions.config.catalog import BENCHMARKS, LAYOUTS, SENSE_SETS, Benchmark, dataset_name, own_benchmark
from wordregions.config.systems import COMPARED_ON, Agreement, Baselines, Best, Change, Elmo, Inventories
from wordregions.config.values import (
    Count,
    Distinct,
    Encoding,
    Eps,
    ExistingFile,
    Index,
    KeyProblem,
    Language,
    Listed,
    Location,
    Locations,
    Name,
    OneOrMore,
    OrNull,
    Positive,
    Section,
    Text,
    Word,
    benchmarks_of,
)
from wordregions.corpus.formats.readers import check_format
from wordregions.corpus.metadata import NamePattern
from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import ENGLISH
from wordregions.errors import InputError
from wordregions.queries import TOP_HAS_NO_CASE

READING = ("format", "text_field", "encoding", "metadata", "name_pattern", "metadata_encoding")
Sets = Annotated[Distinct[Text], Field(min_length=1)]


def _name_pattern(pattern: str) -> str:
    return NamePattern(pattern).pattern


class Corpus(Section):
    source: Locations = ["sample"]
    format: Annotated[Text, AfterValidator(check_format)] = "auto"
    text_field: Text = "text"
    encoding: Encoding = "utf-8"
    articles: OrNull[Count] = None
    metadata: OrNull[ExistingFile] = None
    metadata_encoding: OrNull[Encoding] = None
    name_pattern: OrNull[Annotated[Text, AfterValidator(_name_pattern)]] = None
    language: Language = "en"
    min_words: OrNull[Count] = 4


class Words(Section):
    benchmarks: Annotated[Distinct[Text], benchmarks_of(None)] = []
    files: Listed[ExistingFile] = []
    extra: Distinct[Word] = []
    top: OrNull[Count] = None
    top_occurrences: OrNull[Count] = None
    encoding: Encoding = "utf-8"
    lemmas: bool = False
    case_sensitive: bool = False

    def matching(self) -> dict[str, bool]:
        """The fields of `Matching`."""
        return {"lemmas": self.lemmas, "case_sensitive": self.case_sensitive}

    @model_validator(mode="after")
    def _top_has_no_case(self) -> Self:
        if self.top and self.case_sensitive:
            raise KeyProblem("top", TOP_HAS_NO_CASE)
        return self


class Encoder(Section):
    name: Name = "bert"
    model: Location = ENGLISH
    revision: Text = EncoderSettings.revision
    layers: OneOrMore[Index] = [12]
    layer: Index = 12
    max_tokens: Annotated[Count, Field(ge=8)] = EncoderSettings.max_tokens
    precision: Literal["auto", "float32", "bfloat16", "int8"] = "auto"
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"

    @model_validator(mode="after")
    def _layer_is_kept(self) -> Self:
        if self.layer not in self.layers:
            raise KeyProblem("layer", f"{self.layer} is not among encoder.layers {self.layers}")
        return self

    def settings(self) -> dict[str, Any]:
        """The fields of `EncoderSettings`."""
        return self.model_dump(exclude={"name", "layer", "device"})


class Fixed(Section):
    """A task's clustering settings that are given rather than tuned."""

    eps: Eps = 0.5
    min_pts: Count = 10
    k: Count = 2

    def settings(self) -> list[dict[str, Any]]:
        return [
            {"method": "dbscan", "eps": self.eps, "min_pts": self.min_pts},
            {"method": "gmm", "k": self.k},
        ]


class Similarity(Fixed):
    dev: Annotated[Sets, benchmarks_of("similarity.dev")] = ["ws353"]
    test: Annotated[Sets, benchmarks_of("similarity.test")] = ["simlex"]


class Relations(Fixed):
    eps: Eps = 0.1
    datasets: Annotated[Sets, benchmarks_of("relations.datasets")] = ["relation_sample"]
    svm_c: OneOrMore[Positive] = [0.01, 0.1, 1, 10, 100]
    mlp_hidden: OneOrMore[Count] = [100, 300]
    mlp_epochs: Count = 30


class Context(Section):
    datasets: Annotated[Sets, benchmarks_of("context.datasets")] = ["context_sample"]


class Sweep(Section):
    eps: OneOrMore[Eps] = [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6]
    euclidean_eps: OneOrMore[Positive] = [6, 7, 8, 9, 10, 11, 12, 14, 16]
    min_pts: OneOrMore[Count] = [3, 5, 10, 20]
    k: OneOrMore[Count] = [2, 3, 4, 5]

    def settings(self, eps: list[float] | None = None) -> list[dict[str, Any]]:
        points = product(sorted(eps or self.eps), sorted(self.min_pts))
        dbscan = [{"method": "dbscan", "eps": eps, "min_pts": min_pts} for eps, min_pts in points]
        return dbscan + [{"method": "gmm", "k": k} for k in sorted(self.k)]


def _similarity_set(name: str) -> str:
    known = [key for key, benchmark in BENCHMARKS.items() if benchmark.layout == "similarity"]
    if name not in known:
        raise ValueError(f"{name!r} is not one of {', '.join(known)}")
    return name


class CapStudy(Section):
    datasets: Distinct[Annotated[Text, AfterValidator(_similarity_set)]] = []
    eps: OneOrMore[Eps] = [0.1, 0.2, 0.3, 0.4, 0.5]


class Figures(Section):
    words: Annotated[Distinct[Word], Field(min_length=1, max_length=8)] = ["plant", "factory", "flower"]
    caps: OneOrMore[Count] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]


class Shards(Section):
    corpus: Count = 2
    encode: Count = 2
    words: Count = 2
    sweep: Count = 2


class Config(Section):
    run: Name = "quickstart"
    seed: Index = 0
    data_dir: OrNull[Location] = None
    mirror: OrNull[Annotated[str, Field(pattern="^https?://")]] = None
    work_dir: Location = "work"
    results_dir: Location = "results"
    corpus: Corpus = Corpus()
    max_occurrences: OrNull[Count] = 12
    balance: OrNull[Text] = None
    words: Words = Words()
    encoder: Encoder = Encoder()
    elmo: Elmo = Elmo()
    similarity: Similarity = Similarity()
    relations: Relations = Relations()
    context: Context = Context()
    sweep: Sweep = Sweep()
    baselines: Baselines = Baselines()
    regions: Literal["dbscan", "gmm", "best"] = "dbscan"
    score: bool = True
    best: Best = Best()
    agreement: Agreement = Agreement()
    change: Change = Change()
    inventories: Inventories = Inventories()
    cap_study: CapStudy = CapStudy()
    bootstrap: Count = 1000
    figures: Figures = Figures()
    shards: Shards = Shards()

    @model_validator(mode="after")
    def _usable_folders(self) -> Self:
        if self.run.lower() == "reference":
            raise KeyProblem("run", "`reference` is the folder of the committed results; choose another name")
        if self.data_dir is not None and not Path(self.data_dir).is_dir():
            raise KeyProblem("data_dir", f"no folder at {self.data_dir}")
        return self

    @model_validator(mode="after")
    def _scorable(self) -> Self:
        is_study_alone = self.cap_study.datasets and not self.has_words()
        if not self.score and self.regions != "best" and not is_study_alone:
            reason = "the paper's methods are tuned on benchmarks"
            raise KeyProblem("score", f"false needs `regions: best`; {reason}")
        if self.cap_study.datasets and self.regions == "best":
            raise KeyProblem("cap_study", "it studies the paper's methods, so needs `regions: dbscan`")
        studies = (
            self.agreement.datasets
            + self.change.datasets
            + self.inventories.datasets
            + self.cap_study.datasets
        )
        if not (self.has_words() or self.agreement.nltk_data or studies):
            raise KeyProblem("words", "without `score`, give words.files, words.extra or words.top")
        named: dict[str, str] = {}
        for role, entry in self._entries():
            if (name := dataset_name(entry)) in named:
                raise KeyProblem(role, f"{entry} and {named[name]} would both be called {name}")
            named[name] = entry
        return self

    def has_words(self) -> bool:
        """Whether any word is to be sought in the corpus."""
        words = self.words
        return bool(self.score or words.benchmarks or words.files or words.extra or words.top)

    def sense_sets(self) -> list[str]:
        return [name for name in SENSE_SETS if name in self.agreement.datasets + self.scored_by_best()]

    def encoder_for(self, dataset: str, model: str | None = None) -> dict[str, Any]:
        """The arguments of `choose_encoder` for a sense set, with the run's own encoder or with `model`."""
        options = self.encoder.model_dump(include={"precision", "max_tokens"})
        own = {"model": self.encoder.model, "revision": self.encoder.revision}
        is_default = own == {"model": ENGLISH, "revision": EncoderSettings.revision}  # then, by the language
        chosen = {"model": model} if model or is_default else own
        return {**chosen, **options, "language": SENSE_SETS[dataset].language}

    def trials(self) -> dict[str, dict[str, Any]]:
        """`encoder_for` each sense set, and for each further encoder on its sets."""
        trials, further = {name: self.encoder_for(name) for name in self.sense_sets()}, self.agreement
        compared = [
            *product([COMPARED_ON], further.encoders),
            *product(further.in_other_languages(), further.multilingual),
        ]
        for dataset, model in compared:
            name = re.sub(r"[^A-Za-z0-9.-]", "_", Path(model).name)
            trials[f"{dataset}@{name}"] = self.encoder_for(dataset, model)
        return trials

    def _entries(self) -> list[tuple[str, str]]:
        """(role, name or path) of the sets of the paper's three tasks."""
        return [(role, entry) for role in LAYOUTS if self.score for entry in attrgetter(role)(self)]

    def sets(self, role: str) -> list[str]:
        """The names of the scored sets in one of the config's lists, such as `similarity.test`."""
        return [dataset_name(entry) for listed, entry in self._entries() if listed == role]

    def own_benchmarks(self) -> dict[str, Benchmark]:
        own = [(role, entry) for role, entry in self._entries() if entry not in BENCHMARKS]
        return {dataset_name(entry): own_benchmark(entry, role) for role, entry in own}

    def benchmarks(self) -> list[str]:
        """Every benchmark whose words get regions."""
        tasks = [name for role in LAYOUTS for name in self.sets(role)]
        others = self.words.benchmarks + self.scored_by_best() + self.cap_study.datasets
        return list(dict.fromkeys(tasks + others))

    def scored_by_best(self) -> list[str]:
        return self.best.benchmarks if self.regions == "best" and self.score else []

    def caps(self) -> list[int]:
        """The occurrence caps to score: those that the sample can serve, and the run's own."""
        highest = self.max_occurrences or max(self.figures.caps)
        return sorted({min(cap, highest) for cap in [*self.figures.caps, highest]})

    def reading(self) -> dict[str, Any]:
        """The options of `read_files`."""
        return {"seed": self.seed, **self.corpus.model_dump(include=set(READING))}

    def model_options(self) -> dict[str, Any]:
        """The arguments of `SenseModel` for `best`, with the first value of each key of the recipe."""
        return {
            "language": self.corpus.language,
            "recipe": {name: values[0] for name, values in self.best.recipe.lists().items()},
            "templates": self.best.templates(self.corpus.language),
            "preset": self.best.preset,
            "device": self.encoder.device,
            "inventory": self.best.inventory or None,
        }

    def samples_over_time(self) -> bool:
        """Whether a capped word's lines are spread over the years. A scored run's sample is uniform."""
        return self.regions == "best" and not self.score and not self.balance

    def fixed(self) -> dict[str, list[dict[str, Any]]]:
        return {"similarity": self.similarity.settings(), "relations": self.relations.settings()}

    def settings(self) -> list[dict[str, Any]]:
        """Every setting at which words are clustered."""
        fixed = self.similarity.settings() + self.relations.settings()
        settings = [{"method": "mean"}, *fixed, *self.sweep.settings()]
        return [setting for index, setting in enumerate(settings) if setting not in settings[:index]]

    def cap_study_settings(self) -> list[dict[str, Any]]:
        """The settings for similarity, with DBSCAN at each radius of the study."""
        dbscan, gmm = self.similarity.settings()
        return [*(dbscan | {"eps": eps} for eps in sorted(self.cap_study.eps)), gmm]

    def distance_settings(self) -> list[dict[str, Any]]:
        """The grid of the table of distances."""
        euclidean = [each | {"metric": "euclidean"} for each in self.sweep.settings(self.sweep.euclidean_eps)]
        grid = [{"method": "mean"}, *self.sweep.settings(), *euclidean]
        return sorted(grid, key=lambda each: each["method"])


def validate(values: Mapping[str, Any]) -> Config:
    """The checked settings, or an `InputError` with a line for each bad key."""
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        lines = []
        for problem in error.errors():
            path, cause = list(map(str, problem["loc"])), problem.get("ctx", {}).get("error")
            if isinstance(cause, KeyProblem):
                lines.append(f"  {'.'.join([*path, cause.key])}: {cause}")
            else:
                found = "" if problem["type"] == "missing" else f" (found {problem['input']!r})"
                lines.append(f"  {'.'.join(path)}: {cause or problem['msg']}{found}")
        raise InputError("\n".join(["The configuration is not valid:", *lines])) from None
