"""Models that differ from BERT, their names, a hub that cannot be reached, and the choice of a device."""

import json
import shutil
from dataclasses import replace
from pathlib import PureWindowsPath

import huggingface_hub
import numpy as np
import pytest
import torch
import transformers

from wordregions import InputError
from wordregions.encoders import EncoderSettings, Occurrence, hardware, load_encoder, models
from wordregions.encoders.hardware import choose_device, choose_dtype
from wordregions.encoders.head import load_head
from wordregions.encoders.models import choose_encoder, has_byte_level_bpe, model_folder, pin_model
from wordregions.encoders.source import VectorSource
from wordregions.encoders.store import keys_of
from wordregions.induction.background import describe
from wordregions.induction.recipe import Recipe

USAGES = [Occurrence("A green plant grew by the old wall.", 8, 13), Occurrence("Undatable pottery.", 0, 9)]
ALONE, SPACED = Occurrence("plant", 0, 5), Occurrence(" plant", 1, 6)


def pinned(model, layer):
    return pin_model(EncoderSettings(str(model), (layer,), precision="float32"))


@pytest.fixture(scope="module")
def t5():
    """Its folder, and its encoder's vectors of `USAGES` from transformers."""
    folder = model_folder("google-t5/t5-small", "main")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model, vectors = transformers.T5EncoderModel.from_pretrained(folder).eval(), []
    for text, start, end in USAGES:
        inputs = tokenizer(text, return_tensors="pt")
        pieces = sorted({inputs.char_to_token(char) for char in range(start, end)})
        vectors.append(model(**inputs).last_hidden_state[0, pieces].mean(dim=0).detach().numpy())
    return folder, np.array(vectors)


def test_a_t5_that_was_saved_without_its_decoder(t5, tmp_path):
    folder, expected = t5
    transformers.T5EncoderModel.from_pretrained(folder).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(tmp_path)
    [vectors] = load_encoder(pinned(tmp_path, 6), "cpu").encode(USAGES)
    np.testing.assert_allclose(vectors, expected, atol=1e-4)


def test_a_tokenizer_that_is_only_a_sentencepiece_model(t5, tmp_path):
    folder, expected = t5
    for name in ("config.json", "tokenizer_config.json", "spiece.model", "model.safetensors"):
        shutil.copy(folder / name, tmp_path)
    [vectors] = load_encoder(pinned(tmp_path, 6), "cpu").encode(USAGES)
    np.testing.assert_allclose(vectors, expected, atol=1e-4)


def test_a_lone_word_follows_a_space_with_byte_level_bpe(tmp_path):
    settings = pinned("distilbert/distilgpt2", 1)
    source = VectorSource(settings, tmp_path, "cpu")
    [[alone, spaced]] = source.encoder.encode([ALONE, SPACED])
    assert not np.allclose(alone, spaced, atol=0.1)
    source.store.add(keys_of([ALONE]), alone[None, None], "")  # as release 85522bd stored it
    np.testing.assert_allclose(source.vectors([ALONE])[0, 0], spaced, atol=1e-4)
    assert source.fill([ALONE]) == 1 and source.fill([ALONE]) == 0
    np.testing.assert_allclose(source.read([ALONE])[0, 0], spaced, atol=1e-2)
    assert np.array_equal(source.keys(USAGES), keys_of(USAGES))
    assert json.loads(describe(settings, "en", Recipe(), {}))["spaced"]


def test_other_tokenizers_keep_their_stored_lone_words(tiny_bert, t5):
    assert np.array_equal(VectorSource(tiny_bert).keys([ALONE]), keys_of([ALONE]))
    assert not has_byte_level_bpe(replace(tiny_bert, model=str(t5[0])))


def test_an_unreachable_hub_is_explained_and_a_cached_model_still_serves(t5, monkeypatch, caplog):
    class ProxyError(Exception):
        """As that of the hub's HTTP library, it is no OSError."""

    def refuse(*given, **named):
        raise ProxyError("403 Forbidden")

    for function in ("hf_hub_download", "snapshot_download"):
        monkeypatch.setattr(huggingface_hub, function, refuse)
    message = r"^encoder.model: cannot get 'nobody/nothing' at 'main' from the Hugging Face hub; .* 403"
    with pytest.raises(InputError, match=message):
        pinned("nobody/nothing", 1)
    with pytest.raises(InputError, match=message):  # as for saved senses on another machine
        load_encoder(EncoderSettings("nobody/nothing", (1,)))
    assert pinned("google-t5/t5-small", 1).revision == t5[0].name
    assert "so the cached google-t5/t5-small is used" in caplog.text


@pytest.fixture
def scratch_cache(tmp_path, monkeypatch, tiny_bert):
    """The folder of the tiny model, in a copy of Hugging Face's cache."""
    repository = model_folder(tiny_bert.model, tiny_bert.revision).parents[1]
    copied = shutil.copytree(repository, tmp_path / repository.name, symlinks=True)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    return copied / "snapshots" / tiny_bert.revision


def lose(path):
    path.resolve().unlink()
    path.unlink(missing_ok=True)


@pytest.mark.parametrize("lost", ["vocab.txt", "model.safetensors"])
def test_a_half_cached_model_is_completed(scratch_cache, tiny_bert, lost):
    whole = (scratch_cache / lost).read_bytes()
    lose(scratch_cache / lost)
    assert model_folder(tiny_bert.model, tiny_bert.revision) == scratch_cache
    assert (scratch_cache / lost).read_bytes() == whole


def test_a_half_cached_model_without_the_hub_is_explained(scratch_cache, tiny_bert, monkeypatch):
    lose(scratch_cache / "vocab.txt")
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match="check the name and the connection"):
        model_folder(tiny_bert.model, tiny_bert.revision)
    # Without the hub, an older client hands back whatever it has cached.
    monkeypatch.setattr(huggingface_hub, "snapshot_download", lambda *given, **named: str(scratch_cache))
    with pytest.raises(InputError, match="tokenizer's files are missing"):
        model_folder(tiny_bert.model, tiny_bert.revision)


@pytest.fixture
def downloads(monkeypatch):
    """The models that are asked of the hub from now on."""
    asked = []
    monkeypatch.setattr(models, "_download", lambda model, revision: asked.append(model))
    return asked


def test_only_a_commit_with_all_its_shards_needs_no_hub(scratch_cache, tiny_bert, downloads, tmp_path):
    assert model_folder(tiny_bert.model, tiny_bert.revision) == scratch_cache
    transformers.AutoModel.from_pretrained(scratch_cache).save_pretrained(
        tmp_path / "shards", max_shard_size="1MB"
    )
    lose(scratch_cache / "model.safetensors")
    for path in (tmp_path / "shards").glob("model*"):
        shutil.copy(path, scratch_cache)
    assert model_folder(tiny_bert.model, tiny_bert.revision) == scratch_cache and not downloads
    max(scratch_cache.glob("model-*.safetensors")).unlink()
    model_folder(tiny_bert.model, tiny_bert.revision)
    assert downloads == [tiny_bert.model]


def test_a_tokenizer_that_lacks_its_settings_is_completed(t5, tmp_path, monkeypatch):
    repository = t5[0].parents[1]
    if not (repository / "trees").exists():
        pytest.skip("needs a client that caches the list of a commit's files")
    shutil.copytree(repository / "trees", tmp_path / repository.name / "trees")
    (folder := tmp_path / t5[0].relative_to(repository.parent)).mkdir(parents=True)
    for path in t5[0].iterdir():
        (folder / path.name).symlink_to(path)
    (folder / "tokenizer_config.json").unlink()
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    assert model_folder("google-t5/t5-small", folder.name) == folder
    assert (folder / "tokenizer_config.json").exists()


def test_a_hub_name_keeps_its_slash_on_windows(monkeypatch):
    monkeypatch.setattr(models, "Path", PureWindowsPath)
    monkeypatch.setattr(models, "pin_model", lambda settings: settings)
    chosen = choose_encoder(models.ENGLISH, "en")
    assert (chosen.model, chosen.revision) == (models.ENGLISH, models.DEFAULT_REVISIONS[models.ENGLISH])


@pytest.mark.parametrize("typed", [r"C:\absent", "C:/absent", r".\absent", r"my\absent", "./absent"])
def test_a_missing_folder_is_not_sought_on_the_hub(typed, downloads):
    with pytest.raises(InputError, match="no folder at"):
        choose_encoder(typed, "en")
    assert not downloads


@pytest.fixture
def with_code(tiny_bert, tmp_path, monkeypatch):
    """A local model that brings code, and a user who would agree to run it."""
    folder = shutil.copytree(model_folder(tiny_bert.model, tiny_bert.revision), tmp_path / "model")
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()\n")
    monkeypatch.setattr("builtins.input", lambda prompt: (folder / "asked").touch() or "y")

    def make(model_type):
        classes = {name: "own.Own" for name in ("AutoConfig", "AutoModel", "AutoModelForMaskedLM")}
        config = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(
            json.dumps(config | {"model_type": model_type, "auto_map": classes})
        )
        return replace(tiny_bert, model=str(folder))

    yield make
    assert not (folder / "ran").exists() and not (folder / "asked").exists()


@pytest.mark.parametrize("load", [pin_model, load_encoder, load_head])
def test_a_model_that_needs_its_own_code_is_refused(with_code, load):
    with pytest.raises(InputError, match="needs code of its own, which wordregions does not run"):
        load(with_code("unheard-of"))


def test_a_known_architecture_loads_without_the_code_that_it_brings(with_code, tiny_bert):
    vectors = [load_encoder(each, "cpu").encode(USAGES) for each in (with_code("bert"), tiny_bert)]
    np.testing.assert_allclose(*vectors, atol=1e-6)


def test_a_gpu_that_cannot_run_the_kernels_is_not_used(monkeypatch, caplog):
    def fail(*given, **named):
        raise RuntimeError("CUDA error: no kernel image is available\nFor debugging consider ...")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", fail)
    hardware._warn_once.cache_clear()
    assert [choose_device("auto").type for _ in range(2)] == ["cpu", "cpu"]
    [warning] = caplog.messages
    assert warning.startswith("The CPU is used") and warning.endswith("no kernel image is available)")
    with pytest.raises(InputError, match=r"encoder.device is cuda, but .*no kernel image.*choose cpu"):
        choose_device("cuda")


@pytest.mark.parametrize(
    ("cuda", "mps", "chosen"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")]
)
def test_auto_takes_the_gpu_that_there_is(monkeypatch, cuda, mps, chosen):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    monkeypatch.setattr(torch, "ones", lambda size, device: torch.zeros(size))
    assert [choose_device(each).type for each in ("auto", chosen, "cpu")] == [chosen, chosen, "cpu"]
    assert choose_dtype("auto", torch.device("mps")) == torch.float32
    if not mps:
        with pytest.raises(InputError, match="torch finds no MPS device"):
            choose_device("mps")


@pytest.mark.skipif(not torch.backends.mps.is_available(), reason="needs Apple's MPS")
def test_mps_gives_the_vectors_of_the_cpu(tiny_bert):
    on_mps, on_cpu = (load_encoder(tiny_bert, device).encode(USAGES) for device in ("mps", "cpu"))
    np.testing.assert_allclose(on_mps, on_cpu, atol=1e-3)


def test_large_names_a_model_unless_a_folder_has_that_name(monkeypatch, tmp_path):
    monkeypatch.setattr("wordregions.encoders.models.pin_model", lambda settings: settings)
    monkeypatch.chdir(tmp_path)
    assert choose_encoder("large", "en").model == "google-bert/bert-large-uncased"
    with pytest.raises(InputError, match="`large` is for English alone"):
        choose_encoder("large", "de")
    (tmp_path / "large").mkdir()
    assert choose_encoder("large", "de").model == "large"
