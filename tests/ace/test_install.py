import bz2
import io
import os
import platform
import re
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from sem2text.ace.install import HOW_TO_GET, IMAGE, PROGRAM, check_installed, fetch
from sem2text.errors import InputError


def write_archive(path, members):
    """Bytes make a file, and a string a link."""
    with tarfile.open(path, "w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname = tarfile.SYMTYPE, content
                archive.addfile(member)
            else:
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))


@pytest.fixture(autouse=True)
def copies(tmp_path, monkeypatch):
    """A mirror, and a local server with the same files, to which both addresses point."""
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    folder = tmp_path / "mirror"
    (folder / "ace").mkdir(parents=True)
    members = {"../outside": b"no", "ace-0.9.34/README": b"no", "ace-0.9.34/ace": b"program"}
    write_archive(folder / PROGRAM["file"], members)
    (folder / IMAGE["file"]).write_bytes(bz2.compress(b"image"))
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        for pinned in (PROGRAM, IMAGE):
            url = f"http://127.0.0.1:{server.server_port}/{pinned['file']}"
            monkeypatch.setitem(pinned, "url", url)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder
        server.shutdown()


def raises_with_advice(message):
    return pytest.raises(InputError, match=f"(?s){message}.*{re.escape(HOW_TO_GET)}")


@pytest.mark.parametrize("from_mirror", [True, False])
def test_only_the_program_and_the_image_are_written(tmp_path, copies, capsys, from_mirror):
    folder = tmp_path / "results/ace"
    fetch(folder, copies if from_mirror else None)
    written = {p: p.read_bytes() for p in (tmp_path / "results").rglob("*") if p != folder}
    assert written == {folder / "ace": b"program", folder / "erg.dat": b"image"}
    check_installed(folder / "ace", folder / "erg.dat")
    log = capsys.readouterr().err
    assert log.count("no checksum is pinned; its SHA-256 is") == 2
    assert ("GET /ace/" in log) != from_mirror


@pytest.mark.parametrize(("from_mirror", "message"), [(True, "not in the mirror"), (False, "404")])
def test_a_missing_file_says_how_to_get_ace(tmp_path, copies, from_mirror, message):
    (copies / IMAGE["file"]).unlink()
    with raises_with_advice(message):
        fetch(tmp_path / "ace", copies if from_mirror else None)
    assert not list((tmp_path / "ace").iterdir())


@pytest.mark.parametrize("pinned", [PROGRAM, IMAGE], ids=["program", "image"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda _: b"<html>Moved</html>"]
)
def test_a_damaged_file_leaves_nothing_behind(tmp_path, copies, pinned, damage):
    (copies / pinned["file"]).write_bytes(damage((copies / pinned["file"]).read_bytes()))
    with raises_with_advice(f"{pinned['file'].removeprefix('ace/')}: it cannot be unpacked"):
        fetch(tmp_path / "ace", copies)
    assert not list((tmp_path / "ace").iterdir())


@pytest.mark.parametrize("members", [{"ace": b"program"}, {"a": b"a", "ace-0.9.34/ace": "../a"}])
def test_the_program_must_be_a_plain_file_in_its_place(tmp_path, copies, members):
    write_archive(copies / PROGRAM["file"], members)
    with raises_with_advice("does not hold the file ace-0.9.34/ace"):
        fetch(tmp_path / "ace", copies)


@pytest.mark.parametrize(("name", "value"), [("system", "Darwin"), ("machine", "aarch64")])
def test_other_platforms_are_refused(tmp_path, copies, monkeypatch, name, value):
    monkeypatch.setattr(platform, name, lambda: value)
    with raises_with_advice(f"no ACE to download for .*{value}"):
        fetch(tmp_path / "ace", copies)


def test_a_users_own_copies_are_checked(tmp_path, monkeypatch):
    program, grammar = tmp_path / "my-ace", tmp_path / "erg.dat"
    with raises_with_advice("my-ace: there is no such program"):
        check_installed(program, grammar)
    program.touch()
    with raises_with_advice("my-ace: it is not executable"):
        check_installed(program, grammar)
    program.chmod(0o755)
    with raises_with_advice("erg.dat: there is no such grammar image"):
        check_installed(program, grammar)
    grammar.touch()
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    check_installed("my-ace", grammar)
