"""Which ACE a program is."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from sem2text.ace.install import HOW_TO_GET
from sem2text.errors import InputError

_OLDEST = (0, 9, 24)  # the first whose answers say where they end and what went wrong
_SECONDS = 60


class Version(NamedTuple):
    line: str  # as ACE prints it
    number: tuple[int, ...]


def read_version(program: Path) -> Version:
    try:
        run = subprocess.run(
            [program, "-V"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS,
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
