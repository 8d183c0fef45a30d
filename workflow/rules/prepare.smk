# Training examples to training sets, and those to model inputs.


rule prepare:
    input:
        list(prepared_files(RUN)),


rule reduce_to_drss:
    input:
        *inputs(reduction_job),
    output:
        output="results/reduced/{corpus}/train.parquet",
    log:
        "results/logs/reduce/{corpus}.log",
    benchmark:
        "results/benchmarks/reduce/{corpus}.tsv"
    conda:
        ENVIRONMENT
    params:
        **parameters(reduction_job),
    shell:
        JOB


# Once the teacher has replaced its text, a held-out item could no longer be recognised.
rule select_for_teacher:
    input:
        *inputs(PLAN.select_for_teacher),
    output:
        output="results/distilled/{distillation}/sources.parquet",
        counts="results/distilled/{distillation}/counts.json",
    log:
        "results/logs/distil/{distillation}/sources.log",
    benchmark:
        "results/benchmarks/distil/{distillation}/sources.tsv"
    wildcard_constraints:
        distillation=one_of(PLAN.distillations),
    conda:
        ENVIRONMENT
    params:
        **parameters(PLAN.select_for_teacher),
    shell:
        JOB


rule distil:
    input:
        *inputs(PLAN.distil),
    output:
        output="results/distilled/{distillation}/train.parquet",
    log:
        "results/logs/distil/{distillation}/train.log",
    benchmark:
        "results/benchmarks/distil/{distillation}/train.tsv"
    wildcard_constraints:
        distillation=one_of(PLAN.distillations),
    conda:
        ENVIRONMENT
    threads: threads_of(PLAN.distil)
    params:
        **parameters(PLAN.distil),
    shell:
        JOB


rule write_training_set:
    input:
        *inputs(PLAN.training_set),
    output:
        output="results/training-sets/{experiment}/train.parquet",
        counts="results/training-sets/{experiment}/counts.json",
    log:
        "results/logs/training-set/{experiment}.log",
    benchmark:
        "results/benchmarks/training-set/{experiment}.tsv"
    wildcard_constraints:
        experiment=with_data("mrs"),
    conda:
        ENVIRONMENT
    params:
        **parameters(PLAN.training_set),
    shell:
        JOB


use rule write_training_set as write_drs_training_set with:
    wildcard_constraints:
        experiment=with_data("drs"),


rule prepare_inputs:
    input:
        *inputs(PLAN.prepare),
    output:
        folder=directory("results/prepared/{experiment}"),
    log:
        "results/logs/prepare/{experiment}.log",
    benchmark:
        "results/benchmarks/prepare/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(name for name in PLAN.trainers(EXPERIMENTS) if PLAN.system(name).prepare),
    conda:
        ENVIRONMENT
    threads: threads_of(PLAN.prepare)
    params:
        **parameters(PLAN.prepare),
    shell:
        JOB
