# What the rules for MRSs share.

from sem2text.pipeline.mrs_entries import MRS_LEARNERS, MRS_SYSTEMS, ROUND_TRIP, held_out_splits

MRS_TRAINED = lenders(using(*MRS_LEARNERS))

# The realizer imports the search and scoring code only to report progress and to load a model.
NOT_TRAINING_CODE = {
    "realizer": ("sem2text.generators.realizer.dev_scores", "sem2text.generators.realizer.model"),
    "bilstm": SCORING_CODE,
}
GENERATORS = {
    "realizer": "sem2text.generators.outputs.generate_split",
    "bilstm": "sem2text.generators.bilstm.outputs.generate_split",
}


def profile_folder(corpus, profile):
    source = CORPORA[corpus]["source"]
    if source == "local":
        return CORPORA[corpus]["folders"][profile]
    return f"results/corpora/{source}/{profile}"


def profile_files(corpus, profile):
    """What to watch for changes. Editing a file does not touch the folder that it is in."""
    folder = profile_folder(corpus, profile)
    if CORPORA[corpus]["source"] == "local":
        return sorted(str(path) for path in Path(folder).glob("[!.]*") if path.is_file())
    return [folder]


def converted_profiles(wildcards):
    return {
        split: [
            f"results/profiles/{wildcards.corpus}/{profile}.parquet"
            for profile in CORPORA[wildcards.corpus][split]
        ]
        for split in SPLITS
    }


def system_of(wildcards):
    return EXPERIMENTS[wildcards.experiment]["system"]


def training_set(wildcards):
    if EXPERIMENTS[wildcards.experiment]["data"]:
        return f"results/training-sets/{wildcards.experiment}/train.parquet"
    return examples_of(wildcards, "train.parquet")


def training_silver(experiment):
    """The entries of `silver` that the experiment's weights are trained on: one, or none."""
    data = EXPERIMENTS[EXPERIMENTS[experiment]["weights"]].get("data")
    return [data["silver"]] if data and data["silver"] else []


def training_sources(wildcards):
    return {
        "train": examples_of(wildcards, "train.parquet"),
        "held_out": [
            f"results/examples/{corpus}/{split}.parquet"
            for corpus, split in held_out_splits(wildcards.experiment, CONFIG)
        ],
        "silver": parsed_shards(training_silver(wildcards.experiment)),
    }


def count_files(wildcards):
    """The counts of the corpus, and of the weights' own training set if they have one."""
    lender = EXPERIMENTS[wildcards.experiment]["weights"]
    files = {"counts": examples_of(wildcards, "counts.json")}
    if EXPERIMENTS[lender].get("data"):
        files["training_set"] = f"results/training-sets/{lender}/counts.json"
    return files


def training_code(wildcards):
    system = system_of(wildcards)
    return code_digest(f"sem2text.generators.{system}.train", NOT_TRAINING_CODE[system])


def model_folder(experiment):
    """A DRS experiment has a copy of the weights that it borrows. One on MRSs needs none."""
    is_mrs = EXPERIMENTS[experiment]["system"] in MRS_SYSTEMS
    return f"results/models/{EXPERIMENTS[experiment]['weights'] if is_mrs else experiment}"


def own_model(wildcards):
    return model_folder(wildcards.experiment)


def mrs_labels(wildcards, view):
    experiment = EXPERIMENTS[wildcards.experiment]
    inputs = {"mrs": "scrambled", "stored": "stored", ROUND_TRIP: "round trip"}
    return {
        "experiment": wildcards.experiment,
        "system": experiment["system"],
        "corpus": experiment["corpus"],
        "split": wildcards.split,
        "input": inputs.get(view, f"scrambled {view}"),
    }


def subsets_of(wildcards):
    corpus = CORPORA[EXPERIMENTS[wildcards.experiment]["corpus"]]
    return {
        name: profiles
        for name, profiles in corpus["subsets"].items()
        if set(profiles) & set(corpus[wildcards.split])
    }


def sheet_outputs(wildcards):
    view = generated_inputs(EXPERIMENTS[wildcards.experiment])["dev"][0]
    return f"results/outputs/{wildcards.experiment}/dev/{view}.parquet"


def with_sheets(experiments):
    return [name for name in experiments if EXPERIMENTS[name].get("error_sheet")]


def curves(folder, experiments):
    """Where each of these experiments that `learning_curves` lists keeps its dev scores."""
    return {
        name: f"{folder}/{name}"
        for name in CONFIG["learning_curves"]
        if name in experiments and EXPERIMENTS[name]["training"]["evaluations"]
    }


def published_curves():
    """The curves that this run publishes, and those that an earlier one did."""
    earlier = [path.parent.name for path in Path("results/published").glob("*/history.csv")]
    return curves("results/published", PUBLISH + earlier)
