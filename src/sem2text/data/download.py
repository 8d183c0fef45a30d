"""Fetching pinned corpus files, from their URLs or from a mirror folder."""

import hashlib
import io
import os
import re
import shutil
import sys
import zipfile
import zlib
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path
from typing import cast

import requests
import tenacity

from sem2text.data.sources import PinnedFile
from sem2text.errors import InputError
from sem2text.io import StrPath, atomic

ATTEMPTS = 5
FIRST_WAIT_SECONDS = 2.0
TIMEOUT_SECONDS = 60.0


class ChecksumError(InputError):
    """A file is not the one that was pinned."""


def download(files: Sequence[PinnedFile], folder: StrPath, mirror: StrPath | None) -> None:
    """Make `folder` hold all the files, verified. With a mirror, the network is never used."""
    with atomic(folder) as draft:
        draft.mkdir()
        for pinned in files:
            target = draft / Path(pinned["file"]).name
            if mirror:
                _copy(mirror, pinned, target)
            else:
                _fetch_with_retries(pinned, target)
    print(f"{folder}: {len(files)} files from {mirror or 'their URLs'}", file=sys.stderr)


def _copy(mirror: StrPath, pinned: PinnedFile, target: Path) -> None:
    source, at_top = Path(mirror, pinned["file"]), Path(mirror, target.name)
    if source.suffix == ".zip" and not source.is_file() and at_top.is_file():
        source = at_top  # a release's zip needs no folder of its own
    if not source.is_file():
        raise InputError(f"{source}: not in the mirror; add it, or unset the mirror to download it")
    shutil.copyfile(source, target)
    _verify(target, pinned, str(source))


def _fetch_with_retries(pinned: PinnedFile, target: Path) -> None:
    url = pinned["url"]
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(_may_pass),
        stop=tenacity.stop_after_attempt(ATTEMPTS),
        wait=tenacity.wait_exponential(multiplier=FIRST_WAIT_SECONDS),
        before_sleep=lambda state: print(
            f"{url}: attempt {state.attempt_number} of {ATTEMPTS} failed", file=sys.stderr
        ),
        reraise=True,
    )
    try:
        retrying(_fetch, pinned, target)
    except requests.RequestException as error:
        is_cut = isinstance(error, requests.exceptions.ChunkedEncodingError)
        raise InputError(
            f"{url}: cannot be downloaded: {'the transfer broke off' if is_cut else error}\n"
            "To work offline, set SEM2TEXT_MIRROR to a folder with copies of the files."
        ) from error


def _fetch(pinned: PinnedFile, target: Path) -> None:
    with requests.get(pinned["url"], stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        with target.open("wb") as file:
            file.writelines(response.iter_content(chunk_size=1 << 20))
    _verify(target, pinned, pinned["url"])


def _may_pass(error: BaseException) -> bool:
    """Whether another attempt can help: it cannot after a refusal such as 404."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        return status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return isinstance(error, requests.RequestException | ChecksumError)


def _verify(path: Path, pinned: PinnedFile, origin: str) -> None:
    """Check the file, after cutting off whatever lies past its pinned start."""
    if "first_bytes" in pinned:
        os.truncate(path, min(pinned["first_bytes"], path.stat().st_size))
    if "members" in pinned:
        found = _members_digest(path, pinned["members"], origin)
    else:
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
    expected = pinned["sha256"]
    if not expected:
        print(f"{origin}: no checksum is pinned; its SHA-256 is {found}", file=sys.stderr)
    elif found != expected:
        what = "the SHA-256 of its members" if "members" in pinned else "its SHA-256"
        raise ChecksumError(f"{origin}: {what} is {found}, but {expected} is pinned")


def _members_digest(path: Path, pattern: str, origin: str) -> str:
    """The SHA-256 of a sorted list of members, each with its own. Repacking leaves it the same.

    A member is listed if its name ends in `pattern`, and under that end alone.
    """
    lines = []
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                if end := re.search(f"(?:{pattern})$", member.filename):
                    with archive.open(member) as file:
                        digest = hashlib.file_digest(cast(io.BufferedIOBase, file), "sha256")
                    lines.append(f"{end[0]} {digest.hexdigest()}\n")
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise ChecksumError(f"{origin}: the zip cannot be read: {error}") from error
    return hashlib.sha256("".join(sorted(lines)).encode()).hexdigest()
