"""Fetch a model once and pin it to one revision, so that later jobs need no network."""

import hashlib
import logging
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

from wordregions.encoders import EncoderSettings
from wordregions.errors import InputError
from wordregions.files import StrPath, read_json, sha256, write_json

ENGLISH = "google-bert/bert-base-uncased"
MULTILINGUAL = "FacebookAI/xlm-roberta-base"
LARGE = {"en": "google-bert/bert-large-uncased"}  # by language, the model that `large` names
# The commits to which the shipped spaces and adapters were fitted.
DEFAULT_REVISIONS = {
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    ENGLISH: "86b5e0934494bd15c9632b12f734a8a67f723594",
    MULTILINGUAL: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
}
DEPTHS = (2 / 12, 8 / 12, 10 / 12, 1)  # of the layers on which `best` was tuned
_DIGEST_LENGTH = 64  # a local model's revision is a SHA-256, and longer than a commit
_SUPPORT_FILES = ["*.json", "*.txt", "*.model"]
_WEIGHT_FILES = ["model*.safetensors", "pytorch_model*.bin"]
_CHECKPOINTS = ["model.safetensors", "pytorch_model.bin"]  # in the order in which transformers takes them
_VOCABULARIES = [
    ["tokenizer.json"],
    ["vocab.txt"],
    ["vocab.json", "merges.txt"],
    ["*.model"],
]  # any one serves

log = logging.getLogger(__name__)


def model_files(model: str) -> list[Path]:
    """The files of a model that is a local folder; none for a name on the hub."""
    return sorted({path for pattern in _SUPPORT_FILES + _WEIGHT_FILES for path in Path(model).glob(pattern)})


def _has_weights(folder: Path) -> bool:
    """Whether the checkpoint that transformers would load is there, with all its shards."""
    for name in _CHECKPOINTS:
        if (folder / name).exists():
            return True
        if (listing := folder / f"{name}.index.json").exists():
            return all((folder / shard).exists() for shard in set(read_json(listing)["weight_map"].values()))
    return False


def _has_tokenizer(model: str, folder: Path) -> bool:
    """Without its settings a tokenizer would load, but a cased one would lose its capitals."""
    import huggingface_hub as hub

    settings = "tokenizer_config.json"
    if not (folder / settings).exists():
        try:  # some models have none, which the cached list of the commit's files tells
            hub.snapshot_download(model, revision=folder.name, allow_patterns=settings, local_files_only=True)
        except hub.errors.LocalEntryNotFoundError:
            return False
    return any(all(any(folder.glob(pattern)) for pattern in files) for files in _VOCABULARIES)


def _is_whole(model: str, folder: Path) -> bool:
    """An interrupted download, or another program, may have cached only some of a model's files."""
    return _has_weights(folder) and _has_tokenizer(model, folder)


def _download(model: str, revision: str) -> Path:
    """As in transformers, the commit is that of config.json. So both take the same files from a mirror."""
    import huggingface_hub as hub

    hub.logging.set_verbosity_error()
    with hub.utils.disable_progress_bars():
        commit = Path(hub.hf_hub_download(model, "config.json", revision=revision)).parent.name
        for weights in _WEIGHT_FILES:
            found = hub.snapshot_download(model, revision=commit, allow_patterns=[*_SUPPORT_FILES, weights])
            if _is_whole(model, Path(found)):
                return Path(found)
    raise FileNotFoundError("Its weights or its tokenizer's files are missing.")


def model_folder(model: str, revision: str) -> Path:
    """The folder that holds the model. A commit that is wholly cached is found without the network."""
    import huggingface_hub as hub

    if Path(model).is_dir():
        return Path(model)
    cached = "/" not in revision and hub.try_to_load_from_cache(model, "config.json", revision=revision)
    folder = Path(cached).parent if isinstance(cached, str) else None
    if folder is None or not _is_whole(model, folder):
        folder = None
        log.info("Downloading %s; later builds reuse it", model)
    elif folder.name == revision:
        return folder
    try:
        return _download(model, revision)
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        if folder:
            log.warning("Cannot reach the Hugging Face hub (%s), so the cached %s is used", error, model)
            return folder
        raise InputError(
            f"encoder.model: cannot get {model!r} at {revision!r} from the Hugging Face hub; "
            f"check the name and the connection, or give a folder that holds the model. {error}"
        ) from error


def load_pretrained(auto_class: Any, folder: Path, **options: Any) -> Any:
    """As `from_pretrained`, which on its own would offer to run code that comes with the model."""
    try:
        return auto_class.from_pretrained(folder, trust_remote_code=False, **options)
    except ValueError as error:
        if "trust_remote_code" not in str(error):
            raise
        raise InputError(
            f"encoder.model: the model in {folder} needs code of its own, which wordregions does not run; "
            "choose one whose architecture and tokenizer are part of transformers"
        ) from None  # the cause advises an argument that users cannot give


def _open_model(model: str, revision: str) -> tuple[Path, int]:
    """The model's folder, downloaded if need be, and its number of layers."""
    import transformers

    transformers.logging.set_verbosity_error()
    try:
        folder = model_folder(model, revision)
        return folder, load_pretrained(transformers.AutoConfig, folder).num_hidden_layers
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"encoder.model: cannot get {model!r} at {revision!r}: {error}") from error


@cache
def _file_digest(path: Path, *version: int) -> str:
    return sha256(path)


def _folder_digest(model: str) -> str:
    """A file is read again only if it was written since."""
    files = [(path, path.stat().st_size, path.stat().st_ctime_ns) for path in model_files(model)]
    return hashlib.sha256("".join(_file_digest(*file) for file in files).encode()).hexdigest()


def pin_model(settings: EncoderSettings) -> EncoderSettings:
    """The same settings with `revision` a commit or, for a local folder, a hash of its files.

    Without `layers`, it takes those at the relative `DEPTHS`.
    """
    folder, depth = _open_model(settings.model, settings.revision)
    layers = settings.layers or tuple(sorted({max(round(share * depth), 1) for share in DEPTHS}))
    if max(layers) > depth:
        raise InputError(f"encoder.layers: {settings.model} has layers 0 to {depth}, not {max(layers)}")
    if Path(settings.model).is_dir():
        return replace(
            settings, model=str(folder.resolve()), layers=layers, revision=_folder_digest(str(folder))
        )
    return replace(settings, layers=layers, revision=folder.name)


def _is_path(model: StrPath) -> bool:
    """Whether it is written as no name on the hub can be."""
    if not isinstance(model, str):
        return True
    return model.startswith((".", "/", "~")) or "\\" in model or bool(PureWindowsPath(model).drive)


def _named(model: StrPath | None, language: str) -> str:
    if not model:
        return ENGLISH if language == "en" else MULTILINGUAL
    if model != "large" or Path(model).is_dir():
        return str(model)
    if language not in LARGE:
        raise InputError(
            "encoder.model: `large` is for English alone, as no large model has an adapter; "
            "leave it out for the default, or give a model's full name"
        )
    return LARGE[language]


def choose_encoder(model: StrPath | None, language: str, **given: Any) -> EncoderSettings:
    """The pinned settings of `model`, or of the language's default. `given` are further fields."""
    name = _named(model, language)
    if model and _is_path(model):  # on Windows, a Path would turn the slash of a hub name into a backslash
        name = str(Path(model).expanduser())
        if not Path(name).is_dir():
            raise InputError(f"encoder.model: no folder at {model}")
    fields = {
        "revision": DEFAULT_REVISIONS.get(name, "main"),
        **given,
        "layers": sorted(given.get("layers", ())),
    }
    return pin_model(EncoderSettings(name, **fields))


def check_unchanged(settings: EncoderSettings) -> None:
    """Senses are of no use with other weights than those that found them."""
    if settings.kind != "transformer" or len(settings.revision) != _DIGEST_LENGTH:
        return
    if not Path(settings.model).is_dir():
        raise InputError(
            f"the senses were found with the model in {settings.model}, which is gone; "
            "give its new place as --model, or as `encoder` to SenseModel.load"
        )
    if _folder_digest(settings.model) != settings.revision:
        raise InputError(
            f"the model in {settings.model} has changed since it found the senses; restore it or build again"
        )


def write_settings(path: StrPath, settings: EncoderSettings) -> None:
    write_json(path, asdict(settings))


def read_settings(path: StrPath) -> EncoderSettings:
    return EncoderSettings(**read_json(path))


@cache
def tokenizer_of(model: str, revision: str) -> Any:
    from transformers import AutoTokenizer

    return load_pretrained(AutoTokenizer, model_folder(model, revision))


def count_pieces(settings: EncoderSettings, words: list[str]) -> list[int]:
    """How many pieces the tokenizer makes of each word inside a sentence."""
    tokenizer = tokenizer_of(settings.model, settings.revision)
    return list(map(len, tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]))


def has_mask_token(settings: EncoderSettings) -> bool:
    return (
        settings.kind == "transformer"
        and tokenizer_of(settings.model, settings.revision).mask_token is not None
    )


@cache
def has_byte_level_bpe(settings: EncoderSettings) -> bool:
    """Whether a word's tokens include the space before it. The files tell, as transformers loads slowly."""
    if settings.kind != "transformer":
        return False
    folder = model_folder(settings.model, settings.revision)
    if (folder / "tokenizer.json").exists():
        return b'"ByteLevel"' in (folder / "tokenizer.json").read_bytes()
    return (folder / "merges.txt").exists()


def tells_apart(settings: EncoderSettings, first: str, second: str) -> bool:
    """Whether the two texts reach the model as different tokens."""
    if settings.kind != "transformer":
        return True
    one, two = tokenizer_of(settings.model, settings.revision)([first, second])["input_ids"]
    return one != two
