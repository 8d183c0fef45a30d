# What a generator from DRSs is trained on, if it has `data`.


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
        call=lambda wildcards: call("sem2text.data.reduction.write_reduced"),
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
        held_out=lambda wildcards: LESSONS[wildcards.lesson]["held_out"],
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
            "sem2text.data.distil.write_distilled",
            items=LESSONS[wildcards.lesson]["items"],
            search=EXPERIMENTS[teacher_of(wildcards)]["search"],
        ),
        context=network_context,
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
