# What the rules for MRSs share.

from sem2text.pipeline.mrs_entries import held_out_splits


def profile_folder(corpus, profile):
    return f"results/corpora/{CORPORA[corpus]['source']}/{profile}"


def profile_files(corpus, profile):
    """What to watch for changes. Editing a file does not touch the folder that it is in."""
    if CORPORA[corpus]["source"] != "local":
        return [profile_folder(corpus, profile)]
    file = CORPORA[corpus]["files"][profile]
    if file["texts"]:
        return [file["path"], file["texts"]]
    return sorted(str(path) for path in Path(file["path"]).glob("[!.]*") if path.is_file())


def conversion_call(wildcards):
    """The published treebanks are known to be sound. A user's own is checked, item by item."""
    corpus = CORPORA[wildcards.corpus]
    if corpus["source"] != "local":
        return call("sem2text.data.treebanks.convert_profile", seed=corpus["seed"])
    return call(
        "sem2text.data.treebanks.convert_treebank",
        name=wildcards.profile,
        seed=corpus["seed"],
        language=corpus["language"],
        **corpus["files"][wildcards.profile],
    )


def conversion_context(wildcards, output):
    if CORPORA[wildcards.corpus]["source"] == "local":
        return context(output=output[0])
    return context(folder=profile_folder(wildcards.corpus, wildcards.profile), output=output[0])


def converted_profiles(wildcards):
    return {
        split: [
            f"results/profiles/{wildcards.corpus}/{profile}.parquet"
            for profile in CORPORA[wildcards.corpus][split]
        ]
        for split in SPLITS
    }


def training_silver(experiment):
    """The entries of `silver` that the experiment's weights are trained on: one, or none."""
    lender = EXPERIMENTS[EXPERIMENTS[experiment]["weights"]]
    data = lender["formalism"] == "mrs" and lender["data"]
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
