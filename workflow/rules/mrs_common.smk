# What the rules for MRSs share.

from sem2text.pipeline.experiment_entries import MRS_LEARNERS, MRS_SYSTEMS

# The realizer imports the search and scoring code only to report its progress.
NOT_TRAINING_CODE = {
    "realizer": ("sem2text.generators.realizer.dev_scores",),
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


def training_sources(wildcards):
    return {
        "train": examples_of(wildcards, "train.parquet"),
        "held_out": [examples_of(wildcards, f"{split}.parquet") for split in ("dev", "test")],
        "silver": [],
    }


def count_files(wildcards):
    """The counts of the corpus, and of the experiment's own training set if it has one."""
    files = {"counts": examples_of(wildcards, "counts.json")}
    if EXPERIMENTS[wildcards.experiment].get("data"):
        files["training_set"] = f"results/training-sets/{wildcards.experiment}/counts.json"
    return files


def training_code(wildcards):
    system = system_of(wildcards)
    return code_digest(f"sem2text.generators.{system}.train", NOT_TRAINING_CODE[system])


def mrs_model(wildcards):
    return f"results/models/{EXPERIMENTS[wildcards.experiment]['weights']}"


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
