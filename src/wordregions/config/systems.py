"""The settings of the method `best`, of ELMo and of the static baselines."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from wordregions.config.values import (
    Count,
    Counts,
    Index,
    KeyProblem,
    Location,
    Positive,
    Section,
    Share,
    Shares,
    Sharpness,
    Template,
    Text,
    Texts,
    Weight,
    Weights,
    as_list,
    benchmarks_of,
    distinct,
    filled,
    nullable,
)
from wordregions.induction.recipe import TEMPLATES, Recipe


class Background(Section):
    source: Literal["corpus", "encoder"] = "corpus"
    words: Annotated[Count, Field(ge=20, le=20_000)] = 3000
    occurrences: Annotated[Count, Field(ge=2)] = 8
    treebanks: Annotated[list[Location], as_list] = []


class Slots(Section):
    language: Annotated[Text | None, nullable] = "en"
    synonym: Template = TEMPLATES["synonym"]
    kind: Template = TEMPLATES["kind"]
    peer: Template = TEMPLATES["peer"]
    opposite: Template = TEMPLATES["opposite"]
    part: Template = TEMPLATES["part"]


class Candidates(Section):
    """The fields of `Recipe`. A list holds the values that the sweep tries."""

    drop: Annotated[list[Index], filled, as_list, distinct] = [Recipe.drop]
    sense_layers: Counts = [Recipe.sense_layers]
    split: Shares = [Recipe.split]
    min_share: Share = Recipe.min_share
    prior: Annotated[Weight, Field(ge=0, le=1000)] = Recipe.prior
    focus: Sharpness = Recipe.focus
    unknown: Share = Recipe.unknown
    own: Share = Recipe.own
    word_layers: Counts = [Recipe.word_layers]
    sharpness: Annotated[list[Sharpness], filled, as_list, distinct] = [Recipe.sharpness]
    synonym: Weights = [Recipe.synonym]
    kind: Weights = [Recipe.kind]
    peer: Weights = [Recipe.peer]
    opposite: Weights = [Recipe.opposite]
    hypernym_reverse: Weights = [Recipe.hypernym_reverse]
    hypernym_peer: Weights = [Recipe.hypernym_peer]

    def lists(self) -> dict[str, list[Any]]:
        return {name: value if isinstance(value, list) else [value] for name, value in self}


class Network(Section):
    hidden: Count = 256
    epochs: Count = 12
    members: Count = 3


class Best(Section):
    benchmarks: Annotated[Texts, benchmarks_of("best.benchmarks")] = []
    ablation: bool = False
    background: Background = Background()
    slots: Slots = Slots()
    recipe: Candidates = Candidates()
    network: Network = Network()

    @model_validator(mode="after")
    def _bibless_has_its_split(self) -> Self:
        if "bibless" in self.benchmarks and "wbless" not in self.benchmarks:
            raise KeyProblem("benchmarks", "bibless takes its validation split from wbless; add that too")
        return self

    def templates(self, language: str) -> dict[str, str]:
        """The slots' templates, or none if they are in another language than the corpus."""
        return self.slots.model_dump(exclude={"language"}) if self.slots.language == language else {}


class Elmo(Section):
    model: Annotated[Location | None, nullable] = None
    backend: Literal["torch", "allennlp"] = "torch"
    layer: Index = 2


class Gaussian(Section):
    dimensions: Count = 50
    epochs: Count = 5
    subsample: Annotated[Positive, Field(lt=1)] = 1e-5
    rate: Positive = 0.1


class FastText(Section):
    dimensions: Count = 100
    epochs: Count = 3
    subsample: Annotated[Positive, Field(lt=1)] = 1e-4
    rate: Positive = 0.05


class Baselines(Section):
    systems: Annotated[list[Literal["w2g", "w2gm", "fasttext"]], filled, as_list, distinct] = [
        "w2g",
        "w2gm",
        "fasttext",
    ]
    in_tables: bool = False
    min_count: Count = 5
    gaussian: Gaussian = Gaussian()
    fasttext: FastText = FastText()

    def options(self, system: str) -> dict[str, Any]:
        training = self.fasttext if system == "fasttext" else self.gaussian
        return {"min_count": self.min_count, **training.model_dump()}
