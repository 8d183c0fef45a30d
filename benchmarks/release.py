"""An earlier commit's package, to time beside the present one."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

FIRST_RELEASE = "67ac2b4"


def environments(commit: str, scratch: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Environments in which Python imports the present package, and that commit's."""
    command = ["git", "-C", str(Path(__file__).parents[1]), "archive", commit, "src"]
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(command))) as archive:
        archive.extractall(scratch, filter="data")
    # Both keep their bytecode, as an installed package does, and choose their own threads.
    dropped = ("PYTHONDONTWRITEBYTECODE", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
    present = {name: value for name, value in os.environ.items() if name not in dropped}
    return present, present | {"PYTHONPATH": str(scratch / "src")}
