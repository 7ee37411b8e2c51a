"""Encode and store real sentences beside transformers, ONNX Runtime and OpenVINO, in one run."""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import peers
import torch
import transformers
from common import against, machine, parser, race, record, row
from texts import TARGETS, occurrences_for, write_random_bert

from wordregions.encoders import EncoderSettings, load_encoder
from wordregions.encoders.hardware import choose_device, choose_dtype, for_each_batch, has_vnni
from wordregions.encoders.linear import for_many_rows
from wordregions.encoders.store import VectorStore, keys_of
from wordregions.induction.vectors import paired_cosines

LAYERS = (2, 8, 10, 12)
BATCHES = {"cpu": (8, 32), "cuda": (64, 256, 1024)}
COSINE = 0.999


def with_peer(run, tokenizer, batch_size, streams, occurrences):
    """The careful use of a peer: each sentence once, sorted by length, in padded batches."""
    encoded, vectors = tokenizer([each.text for each in occurrences[::TARGETS]]), {}
    order = np.argsort([-len(ids) for ids in encoded["input_ids"]]).tolist()

    def fill(first):
        batch = order[first : first + batch_size]
        inputs = tokenizer.pad({"input_ids": [encoded["input_ids"][n] for n in batch]}, return_tensors="np")
        states = run(inputs["input_ids"], inputs["attention_mask"])
        for place, sentence in enumerate(batch):
            for index in range(sentence * TARGETS, (sentence + 1) * TARGETS):
                _, start, end = occurrences[index]
                low, high = (encoded.char_to_token(sentence, char) for char in (start, end - 1))
                vectors[index] = [layer[place, low : high + 1].mean(axis=0) for layer in states]

    with ThreadPoolExecutor(streams) as pool:
        list((pool.map if streams > 1 else map)(fill, range(0, len(order), batch_size)))
    return np.stack([vectors[index] for index in range(len(occurrences))], axis=1)


def fastest(runs, tokenizer, sizes, occurrences):
    """A peer's description and function at its best number of streams and batch size."""
    trials = {
        f"batches of {size}" + f", {streams} streams" * (streams > 1): partial(
            with_peer, run, tokenizer, size, streams
        )
        for streams, run in runs.items()
        for size in sizes
    }
    for encode in trials.values():
        encode(occurrences[: 16 * TARGETS])
    seconds, _ = race({name: partial(encode, occurrences) for name, encode in trials.items()}, 1)
    best = min(seconds, key=seconds.get)
    return best, trials[best]


def matrix_products(config, tokens, device, dtype):
    """A function that does nothing but the products of `tokens` tokens, on one layer's weights."""
    width, inner, rows = config.hidden_size, config.intermediate_size, 1024 if device.type == "cpu" else 16384
    shapes = [(3 * width, width), (width, width), (inner, width), (width, inner)]
    pairs = [
        (
            for_many_rows(torch.randn(shape), None, device, dtype),
            torch.randn(rows, shape[1]).to(device, dtype),
        )
        for shape in shapes
    ]
    whole, rest = divmod(tokens * max(LAYERS), rows)

    def multiply(count):
        return [linear(x[:count]) for linear, x in pairs][-1]

    def run():
        for_each_batch(lambda count: multiply(count).shape, [rows] * whole, device)
        return multiply(rest + 1).cpu()  # waits for a GPU

    return run


def measure(options, scratch):
    model = write_random_bert(scratch / "bert") if options.random else options.model
    occurrences, source = occurrences_for(options.sentences, options.random)
    device, settings = choose_device(options.device), EncoderSettings(model, LAYERS)
    dtype, tokenizer = choose_dtype("auto", device), transformers.AutoTokenizer.from_pretrained(model)
    tokens = sum(map(len, tokenizer([each.text for each in occurrences[::TARGETS]])["input_ids"]))
    trial = occurrences[: len(occurrences) // (3 if device.type == "cpu" else 1) // TARGETS * TARGETS]
    exact = with_peer(peers.with_transformers(model, LAYERS, torch.float32, device), tokenizer, 16, 1, trial)

    runs = {"transformers": {1: peers.with_transformers(model, LAYERS, dtype, device)}}
    runtimes = peers.runtimes() if device.type == "cpu" else {}
    if runtimes:
        peers.export(model, LAYERS, scratch / "model.onnx")
    for name, start in runtimes.values():
        runs[name] = {streams: start(scratch / "model.onnx", streams) for streams in {1, os.cpu_count()}}
    precisions = ["auto", "int8"] if has_vnni(device) else ["auto"]
    encoders = {
        name: load_encoder(replace(settings, precision=name), options.device).encode for name in precisions
    }
    for encode in encoders.values():
        encode(trial)
    for name in list(runs):
        how, encode = fastest(runs.pop(name), tokenizer, BATCHES[device.type], trial)
        encoders[f"{name}, {how}"] = encode

    def stored(encode):
        vectors = encode(occurrences)
        VectorStore(scratch, settings).add(keys_of(occurrences), vectors, "")
        return vectors[:, : len(trial)]

    contestants = {name: partial(stored, encode) for name, encode in encoders.items()}
    limit = matrix_products(transformers.AutoConfig.from_pretrained(model), tokens, device, dtype)
    seconds, vectors = race(contestants | {"limit": limit}, options.rounds)
    cosines = {
        name: min(paired_cosines(*layers).mean() for layers in zip(vectors[name], exact, strict=True))
        for name in encoders
    }
    if cosines["auto"] < COSINE:
        sys.exit(f"Our vectors have a cosine of only {cosines['auto']:.5f} to float32's")

    speeds = {name: f"{tokens / value:,.0f} tokens/s" for name, value in seconds.items()}
    rivals = sorted(encoders.keys() - precisions, key=lambda name: (cosines[name] < COSINE, seconds[name]))
    work = {"auto": "Encoding with BERT", "int8": "Encoding with BERT, precision: int8"}

    def versus(ours, peer):
        cells = against(seconds[peer] / seconds[ours], 1.2)
        cells["met"] = cells["met"] and cosines[ours] >= COSINE
        agreement = f"cosine {cosines[ours]:.5f}; the peer's {cosines[peer]:.5f}"
        return row(work[ours], speeds[ours], peer, speeds[peer], **cells, agreement=agreement)

    share = seconds["limit"] / seconds["auto"]
    cells = speeds["auto"], "matrix products alone", speeds["limit"], f"{share:.0%}", "≥ 70%", share >= 0.7
    rows = [versus("auto", peer) for peer in rivals] + [row(work["auto"], *cells)]
    rows += [versus(name, rivals[0]) for name in precisions[1:]]
    note = (
        f"BERT: {'random weights' if options.random else model} in {str(dtype).removeprefix('torch.')} on "
        f"{source} ({tokens:,} tokens), layers {LAYERS}. Tokenising, pooling and writing are timed, and "
        f"loading is not; median of {options.rounds} rounds. A peer gets sentences sorted by length, at the "
        "best of the batch sizes and streams tried; ONNX Runtime is in float32, and no peer is quantised. "
        "The cosine is the worst layer's mean, to transformers in float32. The products are those of all 12 "
        "layers' weights. "
        + (f"{torch.cuda.get_device_name()}; " if device.type == "cuda" else "")
        + machine("torch", "transformers", *runtimes)
    )
    return rows, note


def main():
    options = parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        record("encoding", *measure(options, Path(scratch)), options)


if __name__ == "__main__":
    main()
