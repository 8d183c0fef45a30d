# What the generators that read graphs directly share, whether those are MRSs or DRSs.

from importlib.util import find_spec

from sem2text.pipeline.drs_entries import DRS_LEARNERS, DRS_VIEWS, DRS_WRITERS, MINIMAL_PAIRS
from sem2text.pipeline.mrs_entries import MRS_LEARNERS, MRS_SYSTEMS, ROUND_TRIP

WRITERS = (*MRS_SYSTEMS, *DRS_WRITERS)
PREPARED = ("realizer", "bilstm")  # the systems that have a `prepare` stage
NEED_EXTRA = ("pretrained", "reranker")

PACKAGES = {"realizer": "sem2text.realizer", "bilstm": "sem2text.baselines.hajdik"}
DRS_REALIZER = "sem2text.realizer.drs"
# Code for both formalisms imports these, and runs them on DRSs only.
DRS_CODE = (DRS_REALIZER, "sem2text.training.drs_tables", "sem2text.drs")
# The realizer imports the search and scoring code only to report progress and to load a model.
REALIZER_SEARCH = (
    "sem2text.realizer.dev_scores",
    "sem2text.realizer.generator",
    f"{DRS_REALIZER}.generator",
)


def system_of(wildcards):
    return EXPERIMENTS[wildcards.experiment]["system"]


def stage_module(wildcards, stage):
    """The module of the experiment's system for `prepare`, `train`, `tune` or `outputs`."""
    experiment = EXPERIMENTS[wildcards.experiment]
    exceptions = {
        ("realizer", "drs", "outputs"): DRS_REALIZER,
        ("realizer", "drs", "prepare"): DRS_REALIZER,
    }
    system = experiment["system"]
    usual = PACKAGES.get(system, f"sem2text.baselines.{system}")
    package = exceptions.get((system, experiment["formalism"], stage), usual)
    return f"{package}.{'generator' if stage == 'outputs' else stage}"


def stage_code(wildcards, stage):
    experiment = EXPERIMENTS[wildcards.experiment]
    unused = DRS_CODE if experiment["formalism"] == "mrs" else ()
    if stage in {"train", "tune"}:
        unused += SCORING_CODE + (REALIZER_SEARCH if experiment["system"] == "realizer" else ())
    return code_digest(stage_module(wildcards, stage), unused)


def stage_call(wildcards, stage, function, **settings):
    return call(
        f"{stage_module(wildcards, stage)}.{function}", stage_code(wildcards, stage), **settings
    )


def installed_extra(wildcards):
    """No files. Only a target that needs the extra looks for it, and conda brings its own."""
    if not USES_CONDA and not find_spec("transformers"):
        sys.exit(
            "sem2text: the systems pretrained and reranker need an extra that is not installed: "
            "pip install '.[pretrained]', or leave their experiments out of `run`"
        )
    return []


def extra_if_needed(wildcards):
    return installed_extra(wildcards) if system_of(wildcards) in NEED_EXTRA else []


def training_set(wildcards):
    if EXPERIMENTS[wildcards.experiment]["data"]:
        return f"results/training-sets/{wildcards.experiment}/train.parquet"
    return examples_of(wildcards, "train.parquet")


def count_files(wildcards):
    """The counts of the corpus, and of the weights' own training set if they have one."""
    lender = EXPERIMENTS[wildcards.experiment]["weights"]
    files = {"counts": examples_of(wildcards, "counts.json")}
    if EXPERIMENTS[lender].get("data"):
        files["training_set"] = f"results/training-sets/{lender}/counts.json"
    return files


def model_folder(experiment):
    """Only the systems of Liu et al. have a copy of the weights that they borrow."""
    is_shared = EXPERIMENTS[experiment]["system"] in WRITERS
    return f"results/models/{EXPERIMENTS[experiment]['weights'] if is_shared else experiment}"


def own_model(wildcards):
    return model_folder(wildcards.experiment)


def reranker_parts(wildcards):
    experiment = EXPERIMENTS[wildcards.experiment]
    return {
        "candidates": model_folder(experiment["candidates"]),
        "scorers": list(map(model_folder, experiment["scorers"])),
    }


def given_file(experiment, split):
    """What to watch for changes: a downloaded folder, or the user's own file."""
    file = EXPERIMENTS[experiment]["texts"][split]
    return str(Path(file["path"]).parent) if file["download"] else file["path"]


def view_labels(wildcards, view):
    experiment = EXPERIMENTS[wildcards.experiment]
    inputs = {"mrs": "scrambled", ROUND_TRIP: "round trip", MINIMAL_PAIRS: "minimal pairs"}
    return {
        "experiment": wildcards.experiment,
        "system": experiment["system"],
        "corpus": experiment["corpus"],
        "split": wildcards.split,
        "input": view if view in DRS_VIEWS else inputs.get(view, f"scrambled {view}"),
    }
