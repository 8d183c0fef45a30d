# The jobs of order.smk, prepare.smk, train.smk and generate.smk, apart from those of the plan.

from sem2text.pipeline.dependencies import PLAIN_ORDER, with_sources
from sem2text.systems import MINIMAL_PAIRS, ROUND_TRIP

STAGES_MODULE = "sem2text.baselines.liu.stages"
VIEWS = f"(?!{ROUND_TRIP}|{MINIMAL_PAIRS})[^/]+"  # those that have outputs


def plain_order_job(corpus, split, order):
    return Job(
        f"{STAGES_MODULE}.keep_or_shuffle",
        {"order": order},
        {"examples": f"results/examples/{corpus}/{split}.parquet"},
        code=code_digest(STAGES_MODULE, leave_out=("sem2text.drs.tree",)),
    )


def tree_job(corpus, split, order):
    ordered = f"results/ordered/{corpus}/{split}/{order}.parquet"
    return Job(f"{STAGES_MODULE}.write_trees", inputs={"ordered": ordered})


def relative_job(corpus, split, order):
    trees = f"results/trees/{corpus}/{split}/{order}.parquet"
    return Job(f"{STAGES_MODULE}.write_relative", inputs={"trees": trees})


def prepared_files(experiments):
    """What training reads for these experiments, and for those that they rest on."""
    for name in PLAN.trainers(with_sources(experiments, EXPERIMENTS)):
        entry = EXPERIMENTS[name]
        if PLAN.system(name).prepare:
            yield f"results/prepared/{name}"
        elif entry.get("data"):
            yield PLAN.training_table(name)
        yield from (PLAN.trees(name, "train", order) for order in entry.get("train_on", ()))


def with_data(formalism):
    return one_of(name for name in PLAN.using(formalism=formalism) if EXPERIMENTS[name].get("data"))


def reduction_job(corpus):
    train = f"results/examples/{corpus}/train.parquet"
    return Job("sem2text.data.reduction.write_reduced", inputs={"train": train})


def trained_by(rule_name):
    return one_of(PLAN.trainers(PLAN.using(train_rule=rule_name)))


def launcher(wildcards, resources):
    return planned(PLAN.train, wildcards).launcher(resources.get("gpu"))


def assembly_job(experiment):
    ordering = EXPERIMENTS[experiment].get("ordering")
    parts = {"trained": experiment} | ({"ordering": ordering} if ordering else {})
    folders = {part: PLAN.weights(name) for part, name in parts.items()}
    return Job("sem2text.model_folder.assemble_model", inputs=folders)


def generated_by(rule_name):
    return one_of(PLAN.using(generate_rule=rule_name))
