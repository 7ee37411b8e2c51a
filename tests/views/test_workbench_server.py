"""The workbench is its user's alone. Every request here goes to a server that the test has started."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from workbench_steps import serving

from wordregions import SenseModel
from wordregions.cli import main
from wordregions.views.workbench.guard import LARGEST_REQUEST

pytest_plugins = ["explorer_fixtures"]

RENAME = {"word": "bank", "edit": "rename", "sense": 0, "name": "money"}
READS = ["/", "/api/summary", "/api/state", "/api/entry?word=bank&format=tei&ending=.xml"]
READS += [f"/api/word?word=bank&part={part}" for part in ("lines", "senses", "timelines", "history", "entry")]


class Server:
    def __init__(self, folder, url):
        self.folder, self.address = folder, urlsplit(url)
        self.token = self.address.query.removeprefix("token=")

    def ask(self, path, body=None, method=None, **headers):
        """The status, the text and the headers of the answer."""
        connection = HTTPConnection(self.address.hostname, self.address.port)
        headers = {"Authorization": f"Bearer {self.token}"} | {
            k.replace("_", "-"): v for k, v in headers.items()
        }
        sent = json.dumps(body) if isinstance(body, dict | list) else body
        connection.request(method or ("GET" if body is None else "POST"), path, sent, headers)
        with connection.getresponse() as answer:
            return answer.status, answer.read().decode(), answer.headers

    def correction(self, record):
        mark = json.loads(self.ask(f"/api/word?word={record['word']}")[1])["record"]["mark"]
        return {"correction": record, "mark": mark}

    def files(self):
        return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in self.folder.iterdir()}


@pytest.fixture(scope="module")
def running(dated, tmp_path_factory):
    folder = shutil.copytree(dated, tmp_path_factory.mktemp("served") / "senses")
    (folder / "notes.txt").write_text("private")
    with serving(folder) as url:
        yield Server(folder, url)


@pytest.fixture
def server(running):
    """The test must leave the folder as it is."""
    before = running.files()
    yield running
    assert running.files() == before


def test_it_listens_on_loopback_alone(server):
    sockets = [each for child in psutil.Process().children() for each in child.net_connections()]
    listening = [tuple(each.laddr) for each in sockets if each.laddr.port == server.address.port]
    assert set(listening) == {("127.0.0.1", server.address.port)}


def test_reading_changes_nothing_and_is_not_cached_or_framed(server):
    for path in READS:
        status, text, headers = server.ask(path)
        assert status == 200 and text and headers["Cache-Control"] == "no-store"
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert "Set-Cookie" not in headers and "Access-Control-Allow-Origin" not in headers
    for path in ("/api/correct", "/api/undo"):
        assert server.ask(path, server.correction(RENAME), method="GET")[0] == 405


@pytest.mark.parametrize("token", ["", "Bearer ", "Bearer wrong", "Bearer é"])
def test_nothing_is_answered_without_the_token(server, token):
    answers = [server.ask(path, Authorization=token) for path in READS]
    answers.append(server.ask("/api/correct", server.correction(RENAME), Authorization=token))
    assert all(
        status == 403 and "bank" not in text and server.token not in text for status, text, _ in answers
    )
    assert server.ask(f"/?token={server.token}", Authorization="")[0] == 200 and len(server.token) >= 32


def test_another_host_or_origin_is_refused(server):
    port, rename = server.address.port, server.correction(RENAME)
    hosts = [f"other.test:{port}", f"127.0.0.1.other.test:{port}", f"127.0.0.1:{port + 1}", ""]
    origins = ["null", "http://other.test", f"http://127.0.0.1:{port + 1}", f"https://127.0.0.1:{port}"]
    for headers in [*({"Host": each} for each in hosts), *({"Origin": each} for each in origins)]:
        assert server.ask("/", **headers)[0] == server.ask("/api/correct", rename, **headers)[0] == 403
    assert server.ask("/", Host=f"localhost:{port}", Origin=f"http://localhost:{port}")[0] == 200


def test_a_large_request_is_refused_before_it_is_read(server):
    assert server.ask("/api/correct", "", Content_Length=str(LARGEST_REQUEST + 1))[0] == 413
    assert server.ask("/api/correct", "0\r\n\r\n", Transfer_Encoding="chunked")[0] == 411


def test_no_file_is_served(server):
    paths = [
        "/notes.txt",
        "/regions.json",
        "/../senses/notes.txt",
        "/api/%2e%2e/notes.txt",
        "/scripts/start.js",
    ]
    assert [server.ask(path)[0] for path in paths] == [404] * len(paths)
    assert server.ask("/api/word?word=bank&part=__init__")[0] == 400
    assert server.ask("/api/entry?word=bank&format=markdown&ending=/../notes.txt")[0] == 400


def test_a_bad_request_gets_its_cause(server):
    bad = {
        "Invalid JSON": "{",
        "mark": {"correction": RENAME},
        "has no sense 9": server.correction(RENAME | {"sense": 9}),
        "one line of text": server.correction(RENAME | {"name": " "}),
        "did you mean bank": {"correction": RENAME | {"word": "bnak"}, "mark": ""},
    }
    for cause, body in bad.items():
        status, text, _ = server.ask("/api/correct", body)
        assert status == 400 and cause in json.loads(text)["error"]
    assert server.ask("/api/correct", {"correction": RENAME, "mark": "old"})[0] == 409


def test_a_taken_port_or_a_missing_model_is_a_clear_error(server, tmp_path, capsys):
    assert main(["serve", str(server.folder), "--port", str(server.address.port)]) == 1
    assert main(["serve", str(tmp_path / "none")]) == 1 and not (tmp_path / "none").exists()
    errors = capsys.readouterr().err
    assert "address already in use" in errors and "is not a regions folder" in errors


def test_corrections_at_once_from_the_server_and_from_python_are_all_kept(dated, tmp_path):
    folder, words = shutil.copytree(dated, tmp_path / "senses"), list(SenseModel.load(dated).regions_)

    def correct(word):
        if words.index(word) % 2:
            SenseModel.load(folder).rename(word, 0, "money").save(folder)
        else:
            assert server.ask("/api/correct", server.correction(RENAME | {"word": word}))[0] == 200

    with serving(folder) as url, ThreadPoolExecutor(4) as pool:
        server = Server(folder, url)
        list(pool.map(correct, words))
    regions = SenseModel.load(folder).regions_
    assert [regions[f"{word}#0"][0].name for word in words] == ["money"] * 8
