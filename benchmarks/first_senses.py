"""Time `wordregions build` of one word in 300 sentences beside a plain script, each as a whole process."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from common import against, machine, parser, race, record, row
from safetensors.numpy import load_file

WORD, SENTENCES = "state", 300


def run(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def write_sentences(path):
    """Sentences that hold the word once."""
    from wordregions import find

    texts = find("sample", [WORD], min_words=4).to_frame().sort_values("id")["text"]
    chosen = texts.drop_duplicates(keep=False)[:SENTENCES]
    assert len(chosen) == SENTENCES
    path.write_text("\n".join(chosen), encoding="utf-8")


def build(corpus, model):
    """Into a new folder, so that nothing is stored. Returns the number of items encoded."""
    with tempfile.TemporaryDirectory() as out:
        options = "--word", WORD, "--max-occurrences", SENTENCES, "--model", model
        run("-m", "wordregions", "build", corpus, "--out", out, *options)
        return sum(len(load_file(pack)["keys"]) for pack in Path(out).glob("work/vectors/*/*.safetensors"))


def measure(options):
    from wordregions.encoders.hardware import choose_device, choose_dtype
    from wordregions.encoders.models import choose_encoder, model_folder

    encoder = choose_encoder(options.model, "en")
    weights = model_folder(encoder.model, encoder.revision)  # as a folder, the script need not ask the hub
    with tempfile.TemporaryDirectory() as scratch:
        corpus, script = Path(scratch, "sentences.txt"), Path(__file__).with_name("plain_script.py")
        write_sentences(corpus)
        precision = str(choose_dtype("auto", choose_device("cpu"))).removeprefix("torch.")
        plain = partial(run, script, corpus, WORD, weights)
        peers = {"transformers and scikit-learn": plain}
        peers[f"the same, sorted by length, in {precision}"] = partial(plain, precision)
        seconds, results = race({"ours": partial(build, corpus, options.model), **peers}, options.rounds)
    work, ours, most = f"A build of one word in {SENTENCES} sentences", seconds["ours"], 1.1 * SENTENCES + 6
    for name in peers:
        yield row(work, f"{ours:.1f} s", name, f"{seconds[name]:.1f} s", **against(seconds[name] / ours, 1))
    yield row(
        "Items that it encodes", str(results["ours"]), target=f"≤ {most:.0f}", met=results["ours"] <= most
    )


def main():
    options = parser(__doc__).parse_args()
    rows = [row("A build of one word", "not run")] if options.random else list(measure(options))
    note = (
        f"Build: {options.model}, already downloaded, on sentences of gensim's Wikipedia sample with "
        f"{WORD!r}. Both sides encode all of them; median of {options.rounds}. The script, plain_script.py, "
        f"neither names nor saves its senses. {machine('torch', 'transformers')}"
    )
    record("first_senses", rows, note, options)


if __name__ == "__main__":
    main()
