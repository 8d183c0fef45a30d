import hashlib
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sem2text.data import download as downloading
from sem2text.data.download import ATTEMPTS, download
from sem2text.data.sources import pinned_files
from sem2text.errors import InputError

CONTENT = b"1@It rains.\n" * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class ScriptedHandler(BaseHTTPRequestHandler):
    """Misbehaves as the server's `faults` say, one per request, and then serves CONTENT."""

    def do_GET(self):
        self.server.requests += 1
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "hang up":
            return
        if isinstance(fault, int):
            self.send_error(fault)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"cut": CONTENT[:99], "corrupt": CONTENT.upper()}.get(fault, CONTENT))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(downloading, "FIRST_WAIT_SECONDS", 0)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), ScriptedHandler) as server:
        server.faults, server.requests = [], 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def pinned(server, name="item", sha256=SHA256):
    url = f"http://127.0.0.1:{server.server_port}/{name}"
    return {"file": f"bank/news/{name}", "sha256": sha256, "url": url}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def copies(tmp_path):
    (tmp_path / "mirror/bank/news").mkdir(parents=True)
    (tmp_path / "mirror/bank/news/item").write_bytes(CONTENT)
    return tmp_path / "mirror"


def test_every_file_is_fetched(server, tmp_path):
    download([pinned(server), pinned(server, "result")], tmp_path / "news", None)
    assert contents(tmp_path / "news") == {"item": CONTENT, "result": CONTENT}


@pytest.mark.parametrize("fault", [429, 503, "hang up", "cut", "corrupt"])
def test_a_passing_fault_is_retried(server, tmp_path, fault):
    server.faults = [fault, fault]
    download([pinned(server)], tmp_path / "news", None)
    assert contents(tmp_path / "news") == {"item": CONTENT}
    assert server.requests == 3


@pytest.mark.parametrize(
    ("fault", "message", "requests"),
    [
        (404, "404", 1),
        (503, "503", ATTEMPTS),
        ("cut", "the transfer broke off", ATTEMPTS),
        ("corrupt", f"{SHA256} is pinned", ATTEMPTS),
    ],
)
def test_a_lasting_fault_leaves_nothing_behind(server, tmp_path, fault, message, requests):
    server.faults = [None] + [fault] * ATTEMPTS
    with pytest.raises(InputError, match=f"/result: .*{message}"):
        download([pinned(server), pinned(server, "result")], tmp_path / "news", None)
    assert server.requests == 1 + requests
    assert not list(tmp_path.iterdir())


def test_a_failure_keeps_the_earlier_download(server, tmp_path):
    download([pinned(server)], tmp_path / "news", None)
    server.faults = [404]
    with pytest.raises(InputError):
        download([pinned(server)], tmp_path / "news", None)
    assert contents(tmp_path / "news") == {"item": CONTENT}


def test_a_file_without_a_checksum_is_reported(server, tmp_path, capsys):
    download([pinned(server, sha256="")], tmp_path / "news", None)
    assert f"no checksum is pinned; its SHA-256 is {SHA256}" in capsys.readouterr().err


def test_a_cut_file_is_noticed_without_a_checksum(server, tmp_path):
    server.faults = ["cut"]
    download([pinned(server, sha256="")], tmp_path / "news", None)
    assert contents(tmp_path / "news") == {"item": CONTENT}


def test_a_mirror_replaces_the_network(server, tmp_path, copies):
    download([pinned(server)], tmp_path / "news", copies)
    assert contents(tmp_path / "news") == {"item": CONTENT}
    with pytest.raises(InputError, match="bank/news/result: not in the mirror"):
        download([pinned(server, "result")], tmp_path / "other", copies)
    assert server.requests == 0


def test_a_mirror_is_verified_too(server, tmp_path, copies):
    (copies / "bank/news/item").write_bytes(CONTENT[:99])
    with pytest.raises(InputError, match="bank/news/item: its SHA-256 is"):
        download([pinned(server)], tmp_path / "news", copies)


def test_the_manifest_pins_a_profile_to_a_commit():
    files = pinned_files("redwoods-2025/jhk")
    assert len(files) == 5
    for file in files:
        assert re.fullmatch(r"[0-9a-f]{64}", file["sha256"])
        assert re.fullmatch(r"https://.*/[0-9a-f]{40}/tsdb/gold/jhk/[\w.]+", file["url"])


def test_the_manifest_matches_the_real_files(mirror, tmp_path):
    download(pinned_files("redwoods-2025/esd"), tmp_path / "esd", mirror)
    assert (tmp_path / "esd/result.gz").stat().st_size > 0


def test_only_the_pinned_start_of_a_file_is_kept(server, tmp_path):
    start = pinned(server, sha256=hashlib.sha256(CONTENT[:50]).hexdigest()) | {"first_bytes": 50}
    download([start], tmp_path / "news", None)
    assert contents(tmp_path / "news") == {"item": CONTENT[:50]}


def test_a_zip_is_pinned_by_its_members_however_it_is_packed(tmp_path):
    listing = f"p0/text {SHA256}\np1/text {SHA256}\n"
    sha256 = hashlib.sha256(listing.encode()).hexdigest()
    file = {"file": "bank/bank.zip", "sha256": sha256, "url": "", "members": "p[01]/text"}

    def fetch(members, method=zipfile.ZIP_STORED):
        with zipfile.ZipFile(tmp_path / "bank.zip", "w", method) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        download([file], tmp_path / "out", tmp_path)

    fetch({"a/p0/text": CONTENT, "a/p1/text": CONTENT})
    fetch({"b/p1/text": CONTENT, "p0/text": CONTENT, "p2/text": "x"}, zipfile.ZIP_DEFLATED)
    for members in ({"p0/text": CONTENT}, {"p0/text": CONTENT, "p1/text": "x"}):
        with pytest.raises(InputError, match="the SHA-256 of its members is"):
            fetch(members)
    (tmp_path / "bank.zip").write_bytes(CONTENT)
    with pytest.raises(InputError, match="the zip cannot be read"):
        download([file], tmp_path / "out", tmp_path)


@pytest.mark.parametrize("folder", ["gmb-1.0.0", "pmb-5.0.0/en/train", "pmb-5.0.1/en/test"])
def test_the_manifest_matches_the_real_documents(mirror, tmp_path, folder):
    download(pinned_files(folder), tmp_path / "out", mirror)
    assert contents(tmp_path / "out")
