"""Training where only torch, numpy, pyarrow and safetensors are installed."""

import json
import pkgutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from pyarrow.csv import read_csv

import sem2text

RUN_JOBS = """
import json, sys
from sem2text.pipeline.job import run_job
sys.exit(any(run_job(json.dumps(call), "{}") for call in json.load(sys.stdin)))
"""


def installed_with(name):
    """The files and folders that pip would put in site-packages."""
    found = distribution(name)
    tops = {path.parts[0] for path in found.files} - {"..", "__pycache__"}
    needs = map(Requirement, found.requires or ())
    names = [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    return {Path(found.locate_file(top)) for top in tops}.union(*map(installed_with, names))


def test_it_trains_the_same_weights_without_dev_scores(jobs, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    libraries = map(installed_with, ("torch", "numpy", "pyarrow", "safetensors"))
    for path in {Path(sem2text.__file__).parent}.union(*libraries):
        (site / path.name).symlink_to(path)

    def call(name, node, **changes):
        arguments = jobs[name]["arguments"]
        files = {"folder": f"{tmp_path}/{node}/{name}", "resume": f"{tmp_path}/resume"}
        settings = arguments | files | {"training": arguments["training"] | changes}
        return {"function": jobs[name]["train"], "settings": settings}

    names = ["realizer", "bilstm", "graph", "ordering"]
    # With dev scores, this patience would stop at the second step and keep the first.
    calls = [call(name, "bare", evaluations=3, patience=1, min_gain=100) for name in names]
    done = subprocess.run(
        [sys.executable, "-S", "-c", RUN_JOBS],
        input=json.dumps(calls),
        cwd=site,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("is not installed, so there are no dev scores") == 3
    assert "dev_accuracy" in read_csv(tmp_path / "bare/ordering/history.csv").to_pylist()[0]
    for name in names[:3]:
        history = read_csv(tmp_path / "bare" / name / "history.csv").to_pylist()
        assert [list(row) for row in history] == [["minutes", "steps", "train_loss"]] * 3
        usual = call(name, "usual", evaluations=0)
        pkgutil.resolve_name(usual["function"])(**usual["settings"])
        weights = [tmp_path / node / name / "weights.safetensors" for node in ("bare", "usual")]
        assert weights[0].read_bytes() == weights[1].read_bytes()
