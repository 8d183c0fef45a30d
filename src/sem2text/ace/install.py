"""Getting ACE and a compiled English Resource Grammar, or finding the user's own."""

import bz2
import hashlib
import platform
import re
import shutil
import subprocess
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sem2text.data.sources import PinnedFile
from sem2text.errors import InputError
from sem2text.io import StrPath, atomic

FETCHED = {"executable": "results/ace/ace", "grammar": "results/ace/erg.dat"}

# No checksum is known for either file, so the log gives the one that was found.
PROGRAM = PinnedFile(
    file="ace/ace-0.9.34-x86-64.tar.gz",
    sha256="",
    url="https://sweaglesw.org/linguistics/ace/download/ace-0.9.34-x86-64.tar.gz",
)
IMAGE = PinnedFile(
    file="ace/erg-2025-x86-64-0.9.34.dat.bz2",
    sha256="",
    url="https://github.com/delph-in/erg/releases/download/2025/erg-2025-x86-64-0.9.34.dat.bz2",
)
_MEMBER = "ace-0.9.34/ace"

HOW_TO_GET = f"""\
Silver data and the `ace` system need ACE and an English Resource Grammar compiled by it.
On Linux x86-64 they are these two files; a mirror holds them in its folder ace/:
  {PROGRAM["url"]}
  {IMAGE["url"]}
On macOS, run `brew install delph-in/delphin/ace`, and in tag 2025 of github.com/delph-in/erg run
`ace -g ace/config.tdl -G erg.dat`. On Windows, use WSL.
For your own unpacked copies, set `ace: {{executable: PATH, grammar: PATH}}` in the config.
Everything else runs without ACE."""

_OLDEST = (0, 9, 24)  # the first whose answers say where they end and what went wrong
_VERSION_SECONDS = 60


def fetch(folder: StrPath, mirror: StrPath | None) -> None:
    """Write `ace` and `erg.dat` into the folder. With a mirror, the network is never used."""
    from sem2text.data.download import download  # the workflow loads this module at each start

    machine = f"{platform.system()} {platform.machine()}"
    if machine != "Linux x86_64":
        raise InputError(f"there is no ACE to download for {machine}\n{HOW_TO_GET}")
    with (
        atomic(Path(folder, "ace")) as program,
        atomic(Path(folder, "erg.dat")) as image,
        TemporaryDirectory(dir=image.parent) as scratch,
    ):
        try:
            download([PROGRAM, IMAGE], Path(scratch, "ace"), mirror)
            _unpack_program(Path(scratch, PROGRAM["file"]), program)
            _unpack_image(Path(scratch, IMAGE["file"]), image)
        except InputError as error:
            raise InputError(f"{error}\n{HOW_TO_GET}") from error


def check_installed(executable: StrPath, grammar: StrPath) -> None:
    """Raise InputError unless both exist. `executable` may be the name of a program on PATH."""
    find_program(executable)
    if not Path(grammar).expanduser().is_file():
        raise InputError(f"{grammar}: there is no such grammar image\n{HOW_TO_GET}")


def find_program(executable: StrPath) -> Path:
    """Return its absolute path: a Path turns `./ace` into `ace`, which is looked for on PATH."""
    path = Path(executable).expanduser()
    found = shutil.which(path.absolute()) or shutil.which(executable)
    if found is None:
        cause = "it is not executable" if path.is_file() else "there is no such program"
        raise InputError(f"{executable}: {cause}\n{HOW_TO_GET}")
    return Path(found).absolute()


def _unpack_program(archive: Path, target: Path) -> None:
    """Copy the bytes alone, so that no name, link or mode in the archive has any effect."""
    with _unpacking(archive), tarfile.open(archive) as members:
        member = next((m for m in members if m.name == _MEMBER and m.isfile()), None)
        source = members.extractfile(member) if member else None
        if source is None:
            raise InputError(f"{archive.name}: it does not hold the file {_MEMBER}")
        target.write_bytes(source.read())
    target.chmod(0o755)


def _unpack_image(archive: Path, target: Path) -> None:
    with _unpacking(archive), bz2.open(archive) as source, target.open("wb") as image:
        shutil.copyfileobj(source, image)


@contextmanager
def _unpacking(archive: Path) -> Iterator[None]:
    try:
        yield
    except (tarfile.TarError, zlib.error, EOFError, OSError) as error:
        cause = str(error).splitlines()[0].rstrip(":")
        raise InputError(f"{archive.name}: it cannot be unpacked: {cause}") from error


class Version(NamedTuple):
    line: str  # as ACE prints it
    number: tuple[int, ...]


def read_version(program: Path) -> Version:
    try:
        run = subprocess.run(
            [program, "-V"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_VERSION_SECONDS,
            check=False,
            encoding="utf-8",
            errors="replace",
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(f"{program}: it does not run here: {error}\n{HOW_TO_GET}") from error
    found = re.search(r"ACE version (\d+(?:\.\d+)+).*", run.stdout)
    if run.returncode or not found:
        printed = (run.stdout + run.stderr).strip()[:200]
        raise InputError(f"{program}: it is no working ACE; -V gave {printed!r}\n{HOW_TO_GET}")
    version = Version(found[0].strip(), tuple(map(int, found[1].split("."))))
    if version.number < _OLDEST:
        oldest = ".".join(map(str, _OLDEST))
        raise InputError(f"{program}: {version.line} is older than {oldest}\n{HOW_TO_GET}")
    return version


def is_stand_in(version_line: str) -> bool:
    """Whether it is the tests' imitation of ACE, whose figures mean nothing."""
    return "stand-in" in version_line


@cache
def grammar_digest(executable: str, grammar: str) -> str:
    """Hash the grammar image. It decides ACE's answers, since it loads in only one version."""
    try:
        check_installed(executable, grammar)
        read_version(find_program(executable))
        with Path(grammar).expanduser().open("rb") as image:
            return hashlib.file_digest(image, "sha256").hexdigest()[:16]
    except (InputError, OSError) as error:
        raise InputError(
            f"{error}\n`sem2text run fetch_ace` downloads and unpacks the two files for Linux."
        ) from error
