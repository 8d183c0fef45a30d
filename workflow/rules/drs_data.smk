# What a generator from DRSs is trained on, if it has `data`.

from sem2text.pipeline.dependencies import held_out_drs_splits

DRS_TRAINING_SET = "sem2text.corpora.drs_training_set.write_training_set"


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


rule reduce_to_drss:
    input:
        train="results/examples/{corpus}/train.parquet",
    output:
        output="results/reduced/{corpus}/train.parquet",
    log:
        "results/logs/reduce/{corpus}.log",
    benchmark:
        "results/benchmarks/reduce/{corpus}.tsv"
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call("sem2text.augmentation.reduction.write_reduced"),
        context=named_files,
    shell:
        JOB


# Once the teacher has replaced its text, a held-out item could no longer be recognised.
rule select_for_teacher:
    input:
        unpack(lesson_sources),
    output:
        output="results/distilled/{lesson}/sources.parquet",
        counts="results/distilled/{lesson}/counts.json",
    log:
        "results/logs/distil/{lesson}/sources.log",
    benchmark:
        "results/benchmarks/distil/{lesson}/sources.tsv"
    wildcard_constraints:
        lesson=one_of(LESSONS),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            DRS_TRAINING_SET,
            **lesson_sources(wildcards),
            silver=[],
            pretraining=[],
            distilled=[],
            data={},
        ),
        context=lambda wildcards, output: context(**output),
    shell:
        JOB


rule distil:
    input:
        installed_extra,
        model=lambda wildcards: model_folder(teacher_of(wildcards)),
        examples=["results/distilled/{lesson}/sources.parquet"],
    output:
        output="results/distilled/{lesson}/train.parquet",
    log:
        "results/logs/distil/{lesson}/train.log",
    benchmark:
        "results/benchmarks/distil/{lesson}/train.tsv"
    wildcard_constraints:
        lesson=one_of(LESSONS),
    conda:
        ENVIRONMENT
    threads: lambda wildcards: EXPERIMENTS[teacher_of(wildcards)]["threads"]
    params:
        call=lambda wildcards: call(
            "sem2text.generators.pretrained.distil.write_distilled",
            items=LESSONS[wildcards.lesson]["items"],
            search=EXPERIMENTS[teacher_of(wildcards)]["search"],
        ),
        context=named_files_and_threads,
    shell:
        JOB


rule write_drs_training_set:
    input:
        unpack(drs_training_sources),
    output:
        output="results/training-sets/{experiment}/train.parquet",
        counts="results/training-sets/{experiment}/counts.json",
    log:
        "results/logs/training-set/{experiment}.log",
    benchmark:
        "results/benchmarks/training-set/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(WITH_DRS_DATA),
    conda:
        ENVIRONMENT
    params:
        # In `call`, because moving a corpus to another list leaves the set of inputs the same.
        call=lambda wildcards: call(
            DRS_TRAINING_SET,
            **drs_training_sources(wildcards),
            data=EXPERIMENTS[wildcards.experiment]["data"]["mix"],
        ),
        context=lambda wildcards, output: context(**output),
    shell:
        JOB
