"""The settings of the method `best`, of ELMo and of the static baselines."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from wordregions.config.catalog import SENSE_SETS
from wordregions.config.values import (
    Count,
    Distinct,
    Index,
    KeyProblem,
    Language,
    Listed,
    Location,
    OneOrMore,
    OrNull,
    Positive,
    Section,
    Text,
    Weight,
    benchmarks_of,
)
from wordregions.encoders import MASK
from wordregions.induction.presets import DEFAULT_PRESET, check_preset
from wordregions.induction.recipe import TEMPLATES, Recipe


def _template(text: str) -> str:
    if "{word}" not in text or text.count(MASK) != 1:
        raise ValueError(f"expected a sentence with {{word}} and one {MASK}")
    return text


def _sense_set(name: str) -> str:
    if name not in SENSE_SETS:
        raise ValueError(f"expected one of {', '.join(SENSE_SETS)}")
    return name


COMPARED_ON = "coarsewsd_dev"  # further English encoders
Template = Annotated[Text, AfterValidator(_template)]
Share = Annotated[Weight, Field(ge=0, le=1)]
Sharpness = Annotated[Positive, Field(le=200)]


class Background(Section):
    source: Literal["corpus", "encoder"] = "corpus"
    words: Annotated[Count, Field(ge=20, le=20_000)] = 3000
    occurrences: Annotated[Count, Field(ge=2)] = 8
    treebanks: Listed[Location] = []


class Slots(Section):
    language: OrNull[Language] = "en"
    synonym: Template = TEMPLATES["synonym"]
    kind: Template = TEMPLATES["kind"]
    peer: Template = TEMPLATES["peer"]
    opposite: Template = TEMPLATES["opposite"]
    part: Template = TEMPLATES["part"]


class Candidates(Section):
    """The fields of `Recipe`. A list holds the values that the sweep tries."""

    drop: OneOrMore[Index] = [Recipe.drop]
    sense_layers: OneOrMore[Count] = [Recipe.sense_layers]
    merge: OneOrMore[Share] = [Recipe.merge]
    most_senses: Count = Recipe.most_senses
    min_share: Share = Recipe.min_share
    by_space: Share = Recipe.by_space
    by_substitutes: Share = Recipe.by_substitutes
    by_lens: Share = Recipe.by_lens
    prior: Annotated[Weight, Field(ge=0, le=1000)] = Recipe.prior
    focus: Sharpness = Recipe.focus
    unknown: Share = Recipe.unknown
    own: Share = Recipe.own
    word_layers: OneOrMore[Count] = [Recipe.word_layers]
    sharpness: OneOrMore[Sharpness] = [Recipe.sharpness]
    synonym: OneOrMore[Weight] = [Recipe.synonym]
    kind: OneOrMore[Weight] = [Recipe.kind]
    peer: OneOrMore[Weight] = [Recipe.peer]
    opposite: OneOrMore[Weight] = [Recipe.opposite]
    hypernym_reverse: OneOrMore[Weight] = [Recipe.hypernym_reverse]
    hypernym_peer: OneOrMore[Weight] = [Recipe.hypernym_peer]

    def lists(self) -> dict[str, list[Any]]:
        return {name: value if isinstance(value, list) else [value] for name, value in self}

    def changes(self) -> dict[str, Any]:
        """Each key's first value, where that is not the default."""
        return {name: first for name, [first, *_] in self.lists().items() if first != getattr(Recipe, name)}


class Network(Section):
    hidden: Count = 256
    epochs: Count = 12
    members: Count = 3


class Best(Section):
    benchmarks: Annotated[Distinct[Text], benchmarks_of("best.benchmarks")] = []
    ablation: bool = False
    background: Background = Background()
    slots: Slots = Slots()
    recipe: Candidates = Candidates()
    preset: Annotated[Text, AfterValidator(check_preset)] = DEFAULT_PRESET
    inventory: Listed[Location] = []
    network: Network = Network()

    @model_validator(mode="after")
    def _bibless_has_its_split(self) -> Self:
        if "bibless" in self.benchmarks and "wbless" not in self.benchmarks:
            raise KeyProblem("benchmarks", "bibless takes its validation split from wbless; add that too")
        return self

    def templates(self, language: str) -> dict[str, str]:
        """The slots' templates, or none if they are in another language than the corpus."""
        return self.slots.model_dump(exclude={"language"}) if self.slots.language == language else {}


class Agreement(Section):
    datasets: Distinct[Annotated[Text, AfterValidator(_sense_set)]] = []
    ablation: bool = False
    merge: Distinct[Share] = []
    encoders: Distinct[Location] = []
    multilingual: Distinct[Location] = []
    rounding: Distinct[Text] = []
    nltk_data: OrNull[Location] = None

    def in_other_languages(self) -> list[str]:
        return [name for name in self.datasets if SENSE_SETS[name].language != "en"]

    @model_validator(mode="after")
    def _all_have_their_sets(self) -> Self:
        if self.encoders and COMPARED_ON not in self.datasets:
            raise KeyProblem("encoders", f"they are compared on {COMPARED_ON}; add that to datasets")
        if self.multilingual and not self.in_other_languages():
            raise KeyProblem("multilingual", "they are compared outside English; add such a set to datasets")
        for name in self.rounding:
            if name not in self.datasets or SENSE_SETS[name].has_pairs:
                raise KeyProblem("rounding", f"{name} must be among the datasets, and have sense labels")
        return self


class Change(Section):
    datasets: Distinct[Literal["nordiachange", "dwug_de", "dwug_en"]] = []


class Inventories(Section):
    datasets: Distinct[
        Literal["coarsewsd", "coarsewsd_dev", "semcor_wsi", "semcor_wsi_dev", "dwug_de_sense", "russe_bts"]
    ] = []
    most_words: OrNull[Count] = 120


class Elmo(Section):
    model: OrNull[Location] = None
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
    systems: OneOrMore[Literal["w2g", "w2gm", "fasttext"]] = ["w2g", "w2gm", "fasttext"]
    in_tables: bool = False
    min_count: Count = 5
    gaussian: Gaussian = Gaussian()
    fasttext: FastText = FastText()

    def options(self, system: str) -> dict[str, Any]:
        training = self.fasttext if system == "fasttext" else self.gaussian
        return {"min_count": self.min_count, **training.model_dump()}
