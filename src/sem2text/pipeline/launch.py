"""Starting the workflow from any folder, for `sem2text run`."""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

from sem2text.errors import Sem2TextError
from sem2text.pipeline.config_files import check_config_file
from sem2text.pipeline.lifeline import lifeline_variable

_PACKAGE = Path(__file__).parents[1]


def run_workflow(arguments: list[str]) -> int:
    """Run Snakemake with these arguments in the current folder, and return its exit status."""
    root = workflow_root()
    arguments = [_locate(argument, root) for argument in arguments]
    _check_config_files(arguments)
    command = [*snakemake_command(), *arguments]
    reading_end, writing_end = os.pipe()
    environment = os.environ | lifeline_variable(reading_end, inherited_as=reading_end)
    with (
        os.fdopen(reading_end),
        os.fdopen(writing_end, "w"),
        subprocess.Popen(command, env=environment, pass_fds=[reading_end]) as snakemake,
    ):
        # Ctrl-C reaches Snakemake by itself, and it needs time to stop its jobs and unlock.
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        on_terminate = signal.signal(signal.SIGTERM, lambda *_: snakemake.terminate())
        try:
            status = snakemake.wait()
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
            signal.signal(signal.SIGTERM, on_terminate)
    return status if status >= 0 else 128 - status


def workflow_root() -> Path:
    """The folder of the Snakefile: inside the package if it came as a wheel, else the checkout."""
    for folder in (_PACKAGE / "bundled", _PACKAGE.parents[1]):
        if (folder / "Snakefile").is_file():
            return folder
    raise Sem2TextError(f"{_PACKAGE}: this installation has no workflow; install sem2text again")


def snakemake_command() -> list[str]:
    root = workflow_root()
    return [
        *(sys.executable, "-Pm", "snakemake"),
        *("--snakefile", str(root / "Snakefile")),
        *("--workflow-profile", str(root / "workflow/profiles/default")),
    ]


def _check_config_files(arguments: list[str]) -> None:
    """Check the config files first: Snakemake names neither the line nor the cause of a fault."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="*", default=[])
    for path in parser.parse_known_args(arguments)[0].configfile:
        check_config_file(path)


def _locate(argument: str, root: Path) -> str:
    """Let `workflow/configs/laptop.yaml` name our file wherever the user has no such file."""
    option, equals, path = argument.rpartition("=")
    if path.startswith("workflow/") and not Path(path).exists() and (root / path).exists():
        return f"{option}{equals}{root / path}"
    return argument
