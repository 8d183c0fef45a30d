"""Fetching pinned corpus files, from their URLs or from a mirror folder."""

import hashlib
import shutil
import sys
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path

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
                _copy(Path(mirror, pinned["file"]), target, pinned["sha256"])
            else:
                _fetch_with_retries(pinned["url"], target, pinned["sha256"])
    print(f"{folder}: {len(files)} files from {mirror or 'their URLs'}", file=sys.stderr)


def _copy(source: Path, target: Path, sha256: str) -> None:
    if not source.is_file():
        raise InputError(f"{source}: not in the mirror; add it, or unset the mirror to download it")
    shutil.copyfile(source, target)
    _verify(target, sha256, str(source))


def _fetch_with_retries(url: str, target: Path, sha256: str) -> None:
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
        retrying(_fetch, url, target, sha256)
    except requests.RequestException as error:
        is_cut = isinstance(error, requests.exceptions.ChunkedEncodingError)
        raise InputError(
            f"{url}: cannot be downloaded: {'the transfer broke off' if is_cut else error}\n"
            "To work offline, set SEM2TEXT_MIRROR to a folder with copies of the files."
        ) from error


def _fetch(url: str, target: Path, sha256: str) -> None:
    with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        with target.open("wb") as file:
            file.writelines(response.iter_content(chunk_size=1 << 20))
    _verify(target, sha256, url)


def _may_pass(error: BaseException) -> bool:
    """Whether another attempt can help: it cannot after a refusal such as 404."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        return status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return isinstance(error, requests.RequestException | ChecksumError)


def _verify(path: Path, expected: str, origin: str) -> None:
    with path.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if not expected:
        print(f"{origin}: no checksum is pinned; its SHA-256 is {found}", file=sys.stderr)
    elif found != expected:
        raise ChecksumError(f"{origin}: its SHA-256 is {found}, but {expected} is pinned")
