"""The files that a corpus of the user's own lists."""

import os
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sem2text.errors import InputError


def local_file(listed: str | dict[str, str]) -> dict[str, Any]:
    """Its `path`, `texts` and `format`, whether it was listed as a path or as a mapping."""
    file = listed if isinstance(listed, dict) else {"path": listed}
    return {
        "path": expanded(file["path"]),
        "texts": expanded(file["texts"]) if "texts" in file else None,
        "format": file.get("format"),
    }


def expanded(path: str) -> str:
    # Path.expanduser raises on `~draft.txt`, for want of such a user.
    return str(Path(os.path.expanduser(path)))  # noqa: PTH111


def short_names(paths: Sequence[str]) -> list[str]:
    """Each path's last part. Namesakes get their folders too, as `dev-graphs.mrs` does."""
    parts = [Path(os.path.abspath(path)).parts[1:] for path in paths]  # noqa: PTH100 (keeps links)
    lengths = [1] * len(parts)
    for _ in range(max(map(len, parts))):
        ends = Counter(
            own[-length:] for own, length in dict(zip(parts, lengths, strict=True)).items()
        )
        lengths = [n + (ends[own[-n:]] > 1) for own, n in zip(parts, lengths, strict=True)]
    return ["-".join(own[-length:]) for own, length in zip(parts, lengths, strict=True)]


def check_exists(path: str, where: str, problem: str = "does not exist") -> None:
    if os.path.exists(path):  # noqa: PTH110 (Path raises on long names)
        return
    raise InputError(f"{where}: {path} {problem}{_hint(Path(path))}")


def _hint(path: Path) -> str:
    if os.path.isdir(path.parent):  # noqa: PTH112
        # It may differ only in letter case, or in how its accents are stored.
        siblings = {sibling.name.lower(): sibling for sibling in path.parent.iterdir()}
        if close := get_close_matches(path.name.lower(), siblings, n=1, cutoff=0.75):
            return f"; did you mean {siblings[close[0]]}?"
    if "\\" in str(path):
        return "; write / between folders"
    return "" if path.is_absolute() else f"; paths start from {Path.cwd()}"
