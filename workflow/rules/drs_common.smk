# What the rules for DRSs share.

from sem2text.data.sources import SAMPLE, WHOLE_FILES
from sem2text.pipeline.corpus_entries import DOWNLOADS, part_files
from sem2text.pipeline.experiment_entries import ORDERERS, PLAIN_ORDER, compared_scores

DRS_SYSTEMS = (*ORDERERS, "seq2seq")
PINNED_FOLDERS = sorted({str(Path(path).parent) for path in WHOLE_FILES} - {SAMPLE})

# Imported beside the code that these stages run, and never run by them.
TREE_CODE = ("sem2text.drs.tree",)


def ordering_training_code():
    return code_digest("sem2text.baselines.liu.ordering.train", TREE_CODE + SCORING_CODE)


def seq2seq_training_code():
    return code_digest("sem2text.baselines.liu.train", SCORING_CODE)


def corpus_files(name):
    """What to watch for changes: downloaded folders, or the user's own files."""
    corpus = CORPORA[name]
    if name in TREEBANKS:
        return [file for profile in corpus["folders"] for file in profile_files(name, profile)]
    if corpus["source"] != "local":
        return sorted({str(Path(path).parent) for path in part_files(corpus)})
    return [
        str(file)
        for path in map(Path, part_files(corpus))
        for file in (sorted(path.rglob("en.*")) if path.is_dir() else [path])
    ]


def trained_weights(experiment):
    return f"results/trained/{EXPERIMENTS[experiment]['weights']}"


def model_parts(wildcards):
    ordering = EXPERIMENTS[wildcards.experiment].get("ordering")
    parts = {"trained": wildcards.experiment} | ({"ordering": ordering} if ordering else {})
    return {part: trained_weights(name) for part, name in parts.items()}


def table(stage, experiment, split, order):
    """The `ordered`, `trees` or `relative` table of a split of the experiment's corpus."""
    return f"results/{stage}/{EXPERIMENTS[experiment]['corpus']}/{split}/{order}.parquet"


def generator_input(experiment, split, order):
    is_relative = EXPERIMENTS[experiment]["preparation"]["variables"] == "relative"
    return table("relative" if is_relative else "trees", experiment, split, order)


def training_tables(experiment):
    orders = EXPERIMENTS[experiment]["train_on"]
    return {
        "tables": [generator_input(experiment, "train", order) for order in orders],
        "dev": generator_input(experiment, "dev", orders[0]),
    }


def generator_tables(stage, experiments):
    """The tables of a stage that these generators are trained and scored on."""
    tables = []
    for name in experiments:
        experiment = EXPERIMENTS[name]
        orders = experiment["train_on"]
        for split, used in [("train", orders), ("dev", orders[:1]), *experiment["score"].items()]:
            tables += [table(stage, name, split, order) for order in used]
    return sorted(set(tables))


def orderer_outputs(experiments):
    return [
        table("ordered", name, split, name)
        for name in using(*ORDERERS, among=experiments)
        for split in EXPERIMENTS[name]["score"]
    ]


def all_scores(experiments):
    """Each experiment's tables of scores, with its comparisons to others."""
    files = []
    for name in experiments:
        files += scored_files("scores", [name])
        files += [
            f"results/comparisons/{name}/{baseline}/{split}/{order}.parquet"
            for baseline in EXPERIMENTS[name].get("compare_with", ())
            for split, order in compared_scores(EXPERIMENTS[name], baseline, EXPERIMENTS)
        ]
    return files


def baseline_outputs(wildcards):
    name, _, order = wildcards.baseline.partition("+")
    return f"results/outputs/{name}/{wildcards.split}/{order or wildcards.order}.parquet"


def has_size_scores(experiments):
    """BLEU by size is drawn from generators' scores on a scrambled test set."""
    return any(
        order != "stored"
        for name in using("seq2seq", among=experiments)
        for order in EXPERIMENTS[name]["score"].get("test", ())
    )


def drs_labels(wildcards, order=None):
    """`system` is the name of the experiment's row in the paper."""
    experiment = EXPERIMENTS[wildcards.experiment]
    model = experiment.get("model", {})
    inputs = {None: "scrambled", "stored": "stored"}
    return {
        "experiment": wildcards.experiment,
        "system": model.get("encoder") or model.get("edges") or "Counting",
        "corpus": experiment["corpus"],
        "split": wildcards.split,
        "input": inputs.get(order, f"scrambled {order}"),
    }
