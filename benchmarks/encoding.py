"""Encode real sentences with the tuned path and with length-sorted transformers, in one run."""

import argparse
import random
import re
from functools import partial

import numpy as np
import torch
import transformers
from common import machine, publish, race

from wordregions.clustering.vectors import paired_cosines
from wordregions.corpus.readers import read_articles
from wordregions.corpus.sentences import split_sentences
from wordregions.data.fetch import sample_file
from wordregions.data.sources import SAMPLE_CORPUS
from wordregions.encoders import EncoderSettings, Occurrence, load_encoder
from wordregions.encoders.transformer import choose_device, choose_dtype

LAYERS = (2, 8, 10, 12)
TARGETS = 2  # a sentence, about as many as in configs/paper.yaml


def real_occurrences(count):
    rng = random.Random(0)
    articles = read_articles(sample_file(SAMPLE_CORPUS, "work/downloads"))
    sentences = sorted({text for article in articles for text in split_sentences(article, min_words=4)})
    words = {text: list(re.finditer(r"\b[a-z]+\b", text)) for text in sentences if len(text) < 1000}
    chosen = rng.sample([text for text in words if len(words[text]) >= TARGETS], count)
    return [Occurrence(text, *word.span()) for text in chosen for word in rng.sample(words[text], TARGETS)]


@torch.inference_mode()
def with_transformers(model, tokenizer, occurrences, batch_size):
    """The usual careful use of transformers: each sentence once, sorted by length, in padded batches."""
    encoded = tokenizer([occurrence.text for occurrence in occurrences[::TARGETS]])
    order = np.argsort([len(ids) for ids in encoded["input_ids"]]).tolist()
    vectors = torch.empty(len(LAYERS), len(occurrences), model.config.hidden_size)
    for first in range(0, len(order), batch_size):
        batch = order[first : first + batch_size]
        inputs = tokenizer.pad({"input_ids": [encoded["input_ids"][n] for n in batch]}, return_tensors="pt")
        states = model(**inputs.to(model.device), output_hidden_states=True).hidden_states
        kept = torch.stack([states[layer] for layer in LAYERS]).cpu()
        for row, sentence in enumerate(batch):
            for index in range(sentence * TARGETS, (sentence + 1) * TARGETS):
                _, start, end = occurrences[index]
                low, high = (encoded.char_to_token(sentence, char) for char in (start, end - 1))
                vectors[:, index] = kept[:, row, low : high + 1].float().mean(dim=1)
    return vectors.numpy()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="google-bert/bert-base-uncased")
    parser.add_argument("--sentences", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()

    occurrences, device = real_occurrences(options.sentences), choose_device(options.device)
    tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
    tokens = sum(map(len, tokenizer([each.text for each in occurrences[::TARGETS]])["input_ids"]))
    native = choose_dtype("auto", device) == torch.bfloat16
    rows, exact = [], None
    for precision in ["float32", "bfloat16"] if native else ["float32"]:
        ours = load_encoder(EncoderSettings(options.model, LAYERS, precision=precision), options.device)
        model = transformers.AutoModel.from_pretrained(options.model, dtype=getattr(torch, precision)).to(
            device
        )
        is_default = precision == "bfloat16" or not native
        contestants = {
            f"transformers, {precision}, sorted batches of {size}": partial(
                with_transformers, model, tokenizer, occurrences, size
            )
            for size in ((8, 16, 32, 64) if is_default else (16,))
        }
        peers = list(contestants)
        contestants[f"wordregions, {precision}"] = partial(ours.encode, occurrences)
        seconds, vectors = race(contestants, options.rounds if is_default else 1)
        exact = vectors[peers[0]] if exact is None else exact
        for name in contestants:
            cosine = min(paired_cosines(*layers).mean() for layers in zip(vectors[name], exact, strict=True))
            rows.append(
                {
                    "Path": name,
                    "Tokens a second": f"{tokens / seconds[name]:,.0f}",
                    "Against the best peer": f"{min(map(seconds.get, peers)) / seconds[name]:.2f}×",
                    "Mean cosine to float32": f"{cosine:.5f}",
                }
            )
    notes = [
        f"{options.model} on {options.sentences:,} random sentences ({tokens:,} tokens) of gensim's "
        f"Wikipedia sample, {TARGETS} words a sentence, layers {LAYERS}.",
        "Tokenising and pooling are timed; loading is not. The hardware's default precision is the median of "
        f"{options.rounds} rounds, the other one round.",
        "The best peer is the fastest transformers row of that precision. The cosine is the worst layer's.",
        f"Device {device.type}. {machine('torch', 'transformers')}",
    ]
    publish(f"encoding-{device.type}", "Encoding speed", rows, notes)


if __name__ == "__main__":
    main()
