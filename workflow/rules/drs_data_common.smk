# What the rules for DRS training sets share.

from sem2text.pipeline.dependencies import held_out_drs_splits

DRS_TRAINING_SET = "sem2text.data.drs_training_set.write_training_set"


def train_tables(corpora):
    """Those of MRS corpora are reduced to DRSs."""
    return [
        f"results/{'examples' if corpus in MEANING_BANKS else 'reduced'}/{corpus}/train.parquet"
        for corpus in corpora
    ]


def held_out_tables(experiment):
    splits = held_out_drs_splits(experiment, EXPERIMENTS)
    return [f"results/examples/{corpus}/{split}.parquet" for corpus, split in splits]


def lesson_of(experiment):
    """All that decides which texts the experiment's teacher writes."""
    return EXPERIMENTS[experiment]["data"]["distil"] | {"held_out": held_out_tables(experiment)}


def lesson_name(lesson):
    """Experiments that ask a teacher for the same texts share them."""
    digest = hashlib.sha256(json.dumps(lesson, sort_keys=True).encode()).hexdigest()
    return f"{lesson['teacher']}-{digest[:8]}"


WITH_DRS_DATA = [name for name in using(*DRS_LEARNERS, on="drs") if EXPERIMENTS[name]["data"]]
STUDENTS = [name for name in WITH_DRS_DATA if EXPERIMENTS[name]["data"]["distil"]]
LESSONS = {lesson_name(lesson): lesson for lesson in map(lesson_of, STUDENTS)}


def drs_training_sources(wildcards):
    name = wildcards.experiment
    data = EXPERIMENTS[name]["data"]
    lessons = [lesson_name(lesson_of(name))] if data["distil"] else []
    return {
        "train": examples_of(wildcards, "train.parquet"),
        "held_out": held_out_tables(name),
        "also": train_tables(data["also"]),
        "silver": train_tables(data["silver"]),
        "pretraining": train_tables(data["pretrain_on"]),
        "distilled": [f"results/distilled/{lesson}/train.parquet" for lesson in lessons],
    }


def lesson_sources(wildcards):
    lesson = LESSONS[wildcards.lesson]
    train, *also = train_tables(lesson["corpora"])
    return {"train": train, "also": also, "held_out": lesson["held_out"]}


def teacher_of(wildcards):
    return LESSONS[wildcards.lesson]["teacher"]
