"""Train a model's adapter, and write the file that ships."""

from functools import partial

import pandas as pd
import torch
import transformers
from safetensors.torch import save

from wordregions.encoders import EncoderSettings
from wordregions.encoders.adapters.network import Adapter
from wordregions.encoders.hardware import choose_device, choose_dtype
from wordregions.encoders.models import load_pretrained, model_folder
from wordregions.experiment.training.learning import Course, learn
from wordregions.experiment.training.states import States
from wordregions.files import StrPath, atomic, hash64


def train_adapter(
    encoder: EncoderSettings, lessons: pd.DataFrame, states: States, course: Course, seed: int, device: str
) -> Adapter:
    folder, chosen = model_folder(encoder.model, encoder.revision), choose_device(device)
    model = load_pretrained(transformers.AutoModel, folder, dtype=torch.float32)
    torch.manual_seed(seed)
    adapter = Adapter(model).to(chosen)
    read = partial(states.around, device=chosen, dtype=choose_dtype(encoder.precision, chosen))
    learn(adapter, lessons, read, course, seed)
    return adapter


def write_adapter(path: StrPath, adapter: Adapter, encoder: EncoderSettings) -> None:
    """The low-rank matrices are nearly all of it, and take half precision."""
    weights = {
        name: (each.half() if name.endswith(("up", "down")) else each).cpu().contiguous()
        for name, each in adapter.state_dict().items()
    }
    assert encoder.revision
    about = {
        "id": f"{hash64(save(weights)):016x}",
        "revision": encoder.revision,
        "depth": str(max(encoder.layers)),
    }
    with atomic(path) as draft:
        draft.write_bytes(save(weights, about))
