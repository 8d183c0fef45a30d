import errno
import json
import os
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch

from sem2text.errors import DiskFullError
from sem2text.explain.page import Page, write_page
from sem2text.io import SCRATCH_SUFFIX, atomic, clear_scratch, write_text
from sem2text.model_folder import save_weights
from sem2text.pipeline.job import run_job
from sem2text.training.checkpoint import save_checkpoint

LIMIT = 4096
TABLE = pa.table({"number": range(LIMIT)})


@pytest.fixture
def model(tmp_path):
    write_text(tmp_path / "v1.0/weights", "old")
    return tmp_path / "v1.0"


def is_untouched(model):
    files = {path.relative_to(model.parent).as_posix() for path in model.parent.rglob("*")}
    return files == {"v1.0", "v1.0/weights"} and (model / "weights").read_text() == "old"


@contextmanager
def little_room():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (LIMIT, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def stream_table(draft):
    with pq.ParquetWriter(draft / "table", TABLE.schema) as writer:
        writer.write_table(TABLE)


WRITERS = {
    "text": lambda draft: write_text(draft / "text", "x" * 2 * LIMIT),
    "table": lambda draft: pq.write_table(TABLE, draft / "table"),
    "streamed table": stream_table,
    "checkpoint": lambda draft: save_checkpoint(draft / "c", "run", {"w": torch.ones(LIMIT)}, {}),
    "weights": lambda draft: save_weights(draft, torch.nn.Linear(LIMIT, 1)),
    "copied folder": lambda draft: shutil.copytree(Path(json.__file__).parent, draft / "copy"),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_full_disk_is_named_and_costs_nothing(model, write):
    def write_folder():
        with little_room(), atomic(model) as draft:
            draft.mkdir()
            write(draft)

    with pytest.raises(DiskFullError) as caught:
        write_folder()
    cause = os.strerror(errno.EFBIG)
    assert str(caught.value) == f"{model}: cannot be written: {cause}; make room and try again"
    assert is_untouched(model)


def test_a_job_reports_a_full_disk_in_one_line(model, capsys):
    call = {"function": "sem2text.io.write_text", "settings": {"text": "x " * LIMIT}}
    with little_room():
        status = run_job(json.dumps(call), json.dumps({"path": str(model / "weights")}))
    assert status == 1
    assert capsys.readouterr().err.startswith(f"sem2text: {model}/weights: cannot be written")
    assert is_untouched(model)


def test_explain_names_a_full_disk(model):
    with little_room(), pytest.raises(DiskFullError, match="make room"):
        write_page(Page("in.mrs", [], [], None), model / "page.html")
    assert is_untouched(model)


def test_ctrl_c_between_the_two_renames_keeps_the_old_folder(model, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt), atomic(model) as draft:
        draft.mkdir()
    assert is_untouched(model)


def test_the_old_folder_comes_back_after_a_death_between_the_two_renames(model):
    program = (
        "import os, pathlib, sys; from sem2text.io import atomic\n"
        "pathlib.Path.replace = lambda *_: os._exit(1)\n"
        "with atomic(sys.argv[1]) as draft: draft.mkdir()"
    )
    subprocess.run([sys.executable, "-c", program, model], check=False)
    assert not model.exists()
    clear_scratch(*model.parent.glob(f"*{SCRATCH_SUFFIX}"))
    assert is_untouched(model)


def test_content_reaches_the_disk_before_its_name_does(model, monkeypatch):
    flushed = {}  # for each inode, what a reader would have seen at that moment

    def fsync(descriptor):
        flushed[os.fstat(descriptor).st_ino] = (model / "weights").read_text()

    monkeypatch.setattr(os, "fsync", fsync)
    with atomic(model) as draft:
        draft.mkdir()
        (draft / "weights").write_text("new")
    paths = (model / "weights", model, model.parent)
    assert [flushed[path.stat().st_ino] for path in paths] == ["old", "old", "new"]
