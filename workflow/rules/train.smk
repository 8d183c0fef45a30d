# Model inputs to a model folder. The rules share one body, and differ in the systems that they take.


rule train:
    input:
        list(map(PLAN.model, RUN)),


rule train_model:
    input:
        *inputs(PLAN.train),
    output:
        folder=directory("results/models/{experiment}"),
    log:
        "results/logs/train/{experiment}.log",
    benchmark:
        "results/benchmarks/train/{experiment}.tsv"
    wildcard_constraints:
        experiment=trained_by("train_model"),
    conda:
        ENVIRONMENT
    threads: threads_of(PLAN.train)
    params:
        **parameters(PLAN.train),
        launcher=launcher,
    shell:
        TRAINING_JOB


use rule train_model as fine_tune with:
    wildcard_constraints:
        experiment=trained_by("fine_tune"),


use rule train_model as tune_reranker with:
    wildcard_constraints:
        experiment=trained_by("tune_reranker"),


use rule train_model as describe_given with:
    wildcard_constraints:
        experiment=trained_by("describe_given"),


use rule train_model as describe_ace with:
    wildcard_constraints:
        experiment=trained_by("describe_ace"),


use rule train_model as train_counting with:
    output:
        folder=directory("results/trained/{experiment}"),
    wildcard_constraints:
        experiment=trained_by("train_counting"),


use rule train_model as train_ordering with:
    output:
        folder=directory("results/trained/{experiment}"),
    wildcard_constraints:
        experiment=trained_by("train_ordering"),


use rule train_model as train_seq2seq with:
    output:
        folder=directory("results/trained/{experiment}"),
    wildcard_constraints:
        experiment=trained_by("train_seq2seq"),


# No other stage reads this copy, so a generator never waits for its ordering model.
rule assemble_model:
    input:
        *inputs(assembly_job),
    output:
        folder=directory("results/models/{experiment}"),
    log:
        "results/logs/assemble/{experiment}.log",
    benchmark:
        "results/benchmarks/assemble/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="order") + PLAN.using(writes="tokens")),
    conda:
        ENVIRONMENT
    params:
        **parameters(assembly_job),
    shell:
        JOB
