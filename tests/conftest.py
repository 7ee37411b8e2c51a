from pathlib import Path

import pytest
from hypothesis import settings

from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import pin_model

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real benchmarks in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def tiny_bert():
    return pin_model(EncoderSettings("google/bert_uncased_L-2_H-128_A-2", (0, 1, 2), precision="float32"))
