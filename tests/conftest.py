from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from hypothesis import settings

from wordregions.data.fetch import sample_file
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
def packaged(tmp_path_factory):
    """Gives the path of a file that comes with wordregions or gensim."""
    return partial(sample_file, downloads=tmp_path_factory.mktemp("downloads"))


@pytest.fixture(scope="session")
def tiny_bert():
    return pin_model(EncoderSettings("google/bert_uncased_L-2_H-128_A-2", (0, 1, 2), precision="float32"))


@pytest.fixture
def server():
    """A web server on loopback. `files` maps paths to bytes; the first `breaks` transfers stop halfway."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = httpd.files.get(self.path.lstrip("/"))
            if body is None:
                return self.send_error(404)
            httpd.breaks -= 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if httpd.breaks >= 0 else body)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.files, httpd.breaks, httpd.url = {}, 0, f"http://127.0.0.1:{httpd.server_port}"
        Thread(target=httpd.serve_forever, daemon=True).start()
        yield httpd
        httpd.shutdown()
