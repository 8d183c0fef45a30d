# Where the jobs run: in Snakemake's own environment, or under `--sdm conda` in one from envs/.

from snakemake.settings.types import DeploymentMethod

from sem2text.pipeline.conda import environment_file, package_path

USES_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method

try:
    ENVIRONMENT = str(environment_file(ROOT / "envs"))
except InputError as error:
    sys.exit(f"sem2text: {error}")

# A variable, so that the tracked command stays the same when the environment moves.
os.environ.update(SEM2TEXT_PYTHON="python" if USES_CONDA else sys.executable)

if USES_CONDA:
    # Snakemake removes PYTHONPATH from a conda job's environment, so the job's shell sets it.
    os.environ.update(SEM2TEXT_PATH=str(package_path(Path(".snakemake/sem2text"))))
    shell.prefix('set -euo pipefail; export PYTHONPATH="$SEM2TEXT_PATH"; ')
