"""The notes that say what a table's rows were measured with."""

from collections.abc import Mapping

from wordregions.encoders.elmo import RANDOM


def describe_run(
    corpus: list[str], articles: int, cap: int | None, model: str, layer: int | list[int], local: bool
) -> str:
    wikipedia = (
        "a local selection from English Wikipedia (not a uniform sample)" if local else "English Wikipedia"
    )
    names = {"sample": "gensim's Wikipedia sample", "wikipedia": wikipedia}
    source = ", ".join(names.get(name, name) for name in corpus)
    occurrences = f"at most {cap:,} occurrences a word" if cap else "all occurrences"
    layers = f"layer {layer}" if isinstance(layer, int) else f"layers {', '.join(map(str, layer))}"
    return f"Measured with {model}, {layers}, on {articles:,} articles of {source}, with {occurrences}."


def describe_elmo(name: str, layer: int) -> str:
    if name == "elmo":
        return f"ELMo: a model of the Original's size, layer {layer}, on the same occurrences."
    if name == RANDOM:
        return "Random LSTM: a tiny network of ELMo's design with random weights. Its scores mean nothing."
    return f"Other LSTM: layer {layer} of a model of ELMo's design that does not have the Original's size."


def describe_baselines(training: Mapping[str, dict]) -> str:
    words = next(iter(training.values()))["corpus_words"]
    return (
        f"Measured static vectors were trained on these articles' {words:,} words, and ignore the context. "
        "The paper quotes w2g, w2gm, DS and DSh from other work; w2g's and w2gm's corpus was ukWaC and "
        "WaCkypedia, with a reported 3.5 billion tokens."
    )
