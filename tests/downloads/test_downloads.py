"""The real Hugging Face client, against a hub on this machine that serves the real files."""

import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from companion.downloads import HEARING, DownloadError, default_folder, download
from tests.command import run

ENCODER = "onnx/encoder_model_quantized.onnx"


@pytest.fixture
def hub(monkeypatch):
    hub = SimpleNamespace(spoil=lambda data: data, fetched=[], is_up=True)
    source = default_folder() / HEARING.name

    class Files(BaseHTTPRequestHandler):
        def do_HEAD(self):
            name = self.path.partition(f"/resolve/{HEARING.revision}/")[2]
            if not (name and hub.is_up):
                return self.send_error(403)
            data = (source / name).read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", len(data))
            self.send_header("X-Repo-Commit", HEARING.revision)
            self.send_header("ETag", HEARING.files[name])
            self.end_headers()
            if self.command == "GET":
                hub.fetched.append(name)
                self.wfile.write(hub.spoil(data) if name == ENCODER else data)
            return None

        do_GET = do_HEAD

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield hub
        server.shutdown()


def test_a_damaged_download_is_refused_and_the_next_fetches_only_what_is_lacking(hub, tmp_path):
    hub.spoil = lambda data: data[:-4] + b"beer"
    done = run("download", "hearing", "--models", tmp_path)
    assert done.returncode == 1 and f"arrived damaged, in {ENCODER}" in done.stderr
    assert "companion download hearing" in HEARING.lack(tmp_path)

    hub.spoil, hub.fetched = lambda data: data, []
    done = run("download", "hearing", "--models", tmp_path)
    assert done.returncode == 0 and f"checked and ready in {tmp_path / 'hearing'}" in done.stdout
    assert hub.fetched == list(HEARING.files)[1:] and HEARING.lack(tmp_path) is None

    hub.is_up, made = False, HEARING.paths(tmp_path)[-1]
    whole = made.read_bytes()
    made.write_bytes(whole[:1000])
    download(["hearing"], tmp_path)  # what was made here is made again, with no need of the hub
    assert made.read_bytes() == whole


def test_a_hub_that_refuses_is_one_sentence(hub, tmp_path):
    hub.is_up = False
    done = run("download", "hearing", "--models", tmp_path)
    assert done.returncode == 1 and "check the internet connection" in done.stderr


def test_without_the_extra_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(DownloadError, match=r'pip install "\.\[hearing\]"'):
        download(["hearing"], tmp_path)


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DownloadError, match=r"cannot be saved in .*file: Not a directory"):
        download(["hearing"], tmp_path / "file")
