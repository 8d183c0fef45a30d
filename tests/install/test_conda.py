"""The files in envs/, built and used by a real conda."""

import csv
import shutil

import pytest

pytestmark = pytest.mark.conda

RUN = ["sem2text", "run", "--sdm", "conda", "--cores", "2"]
UNREGISTERED = {"CONDA_REGISTER_ENVS": "false"}


@pytest.fixture(scope="module")
def installed(install, wheel):
    """An installation whose torch is broken, so that a job can only use its environment's."""
    assert shutil.which("conda"), "these tests need conda on the PATH; see docs/scale.md"
    installed = install(wheel)
    (installed.libraries / "torch/__init__.py").write_text("raise ImportError('the outer torch')\n")
    yield installed
    shutil.rmtree(installed.folder / ".snakemake/conda")  # several GB


def test_the_sample_runs_in_the_cpu_environment(installed):
    installed.call(*RUN, **UNREGISTERED, SEM2TEXT_ENVIRONMENT="cpu")
    with (installed.folder / "results/scores.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {"sample", "sample-bilstm", "sample-sibling"} <= {row["experiment"] for row in rows}
    bleu = [
        row["value"] for row in rows if (row["experiment"], row["metric"]) == ("sample", "bleu")
    ]
    assert float(bleu[0]) > 50


def test_the_gpu_environment_has_torch_for_cuda_and_trains(installed):
    tiny = "{corpus: drs-sample, system: ordering, training: {steps: 1, evaluations: 0}}"
    options = ["results/trained/tiny", "--config", f"experiments={{tiny: {tiny}}}"]
    installed.call(*RUN, *options, **UNREGISTERED, SEM2TEXT_ENVIRONMENT="gpu")
    assert (installed.folder / "results/trained/tiny/weights.safetensors").exists()
    libraries = ".snakemake/conda/*/lib/python3.11/site-packages/torch/lib/libtorch_cuda.so"
    assert len(list(installed.folder.glob(libraries))) == 1
