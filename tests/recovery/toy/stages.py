"""Stages that meet the fault which the variable FAULT names."""

import os
import signal
import time
from pathlib import Path

from sem2text.io import atomic, write_text


def train(width, folder, resume):
    print("training from step 0")
    with atomic(folder) as draft:
        write_text(draft / "training.json", str(width))
        _meet("while writing")
    _meet("after writing")


def score(model, output):
    _meet("while scoring")
    write_text(output, Path(model, "training.json").read_text())


def _meet(moment):
    fault = os.environ.get("FAULT")
    if fault == f"killed {moment}":
        os.kill(os.getpid(), signal.SIGKILL)
    if fault == f"busy {moment}":
        if not os.fork():  # as a worker of a pool
            write_text("job.pid", str(os.getppid()))
        time.sleep(600)
