"""The tables and JSON files that a job reads, and whether they are sound."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from sem2text.io import read_json

_SUFFIXES = (".parquet", ".json")
_WRITTEN = ("folder", "output", "resume")


def input_artifacts(arguments: Mapping[str, Any]) -> Iterator[tuple[Path, Path]]:
    """Each file, after the argument that names it or its folder."""
    for name, value in arguments.items():
        for item in value if isinstance(value, list) else [value]:
            if name not in _WRITTEN and isinstance(item, str) and "/" in item:
                path = Path(item)
                files = sorted(path.iterdir()) if path.is_dir() else [path]
                yield from ((path, f) for f in files if f.suffix in _SUFFIXES and f.is_file())


def describe_damage(arguments: Mapping[str, Any]) -> str | None:
    """A message about the first input that cannot be read. pyarrow's own seldom name the file."""
    for artifact, file in input_artifacts(arguments):
        try:
            _read(file)
        except (OSError, ValueError, NotImplementedError) as error:
            cause = " ".join(str(error).split())[:200]
            return f"{file}: damaged ({cause}); delete {artifact} to have it made again"
    return None


def _read(file: Path) -> None:
    if file.suffix == ".json":
        read_json(file)
        return
    import pyarrow.parquet as pq  # many jobs never need it

    with pq.ParquetFile(file) as table:
        for batch in table.iter_batches():
            batch.validate(full=True)
