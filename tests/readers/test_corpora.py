import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from perceptron.learning.refusal import InputError
from perceptron.readers import corpora
from perceptron.readers.corpora import Corpus, CorpusFile, fetch_corpus
from perceptron.readers.mailbox import read_mailbox

TABLE = b"spam\tWin now\nham\tSee you\n"
SERVED = {"/good": TABLE, "/changed": TABLE.upper(), "/longer": TABLE * 1000}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path == "/silent":
            self.rfile.read()  # until the client gives up
        elif self.path in SERVED:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(SERVED[self.path])
        elif self.path == "/absent":
            self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def served(server, path):
    url = f"http://127.0.0.1:{server.server_port}{path}"
    file = CorpusFile("sms", url, hashlib.sha256(TABLE).hexdigest(), len(TABLE))
    return Corpus("test corpus", "credit", "note", (file,))


def test_a_corpus_is_downloaded_once(server, tmp_path):
    for _ in range(2):
        sources = fetch_corpus(served(server, "/good"), tmp_path / "cache")
        assert read_mailbox(sources).spam.tolist() == [True, False]
    assert server.requests == ["/good"]


def test_a_damaged_copy_is_downloaded_again(server, tmp_path):
    (tmp_path / "sms").write_bytes(TABLE[:5])
    assert fetch_corpus(served(server, "/good"), tmp_path)[0].data == TABLE


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/changed", "wrong hash"),
        ("/longer", "wrong hash"),
        ("/absent", "could not be downloaded"),
        ("/hangs-up", "could not be downloaded"),
    ],
)
def test_a_failure_says_how_to_add_the_file_by_hand(server, tmp_path, path, cause):
    with pytest.raises(InputError, match=f"{cause}.*by hand.*{path}") as refusal:
        fetch_corpus(served(server, path), tmp_path)
    assert refusal.value.field == "corpus"
    assert not list(tmp_path.iterdir())


def test_a_silent_server_is_given_up(server, tmp_path, monkeypatch):
    monkeypatch.setattr(corpora, "SILENCE_SECONDS", 0.05)
    with pytest.raises(InputError, match="could not be downloaded"):
        fetch_corpus(served(server, "/silent"), tmp_path)


def test_progress_may_cancel_a_download(server, tmp_path):
    def cancel(_stage, _share):
        raise ConnectionResetError

    with pytest.raises(ConnectionResetError):
        fetch_corpus(served(server, "/good"), tmp_path, cancel)
    assert not list(tmp_path.iterdir())
