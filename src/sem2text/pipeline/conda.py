"""What jobs need in order to run in a conda environment, where sem2text is not installed."""

import ctypes
import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from sem2text.errors import InputError

_PACKAGE = Path(__file__).resolve().parents[1]


def environment_file(folder: Path) -> Path:
    """The file that SEM2TEXT_ENVIRONMENT names: `cpu`, `gpu`, or a path of the user's."""
    ours = {path.stem: path for path in sorted(folder.glob("*.yaml"))}
    name = os.environ.get("SEM2TEXT_ENVIRONMENT") or "cpu"
    path = ours.get(name.lower(), Path(name).absolute())
    if not path.is_file():
        raise InputError(f"SEM2TEXT_ENVIRONMENT: '{name}' is not {', '.join(ours)} or a file")
    return path


def load_own_libstdcxx() -> None:
    """Else pip's pyarrow, if imported first, loads the system's, too old for conda's torch."""
    library = Path(sys.prefix, "lib/libstdc++.so.6")
    if library.is_file():
        ctypes.CDLL(str(library))


def package_path(scratch: Path) -> Path:
    """A folder for PYTHONPATH that holds a link to this package, and nothing else.

    The package's own parent may be a site-packages, whose libraries would hide the environment's.
    """
    folder = scratch.absolute() / hashlib.sha256(bytes(_PACKAGE)).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        (folder / _PACKAGE.name).symlink_to(_PACKAGE)
    return folder
