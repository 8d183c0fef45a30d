# Model inputs to a model folder.


rule train:
    input:
        list(map(model_folder, RUN)),


rule train_model:
    input:
        prepared="results/prepared/{experiment}",
        dev=lambda wildcards: examples_of(wildcards, "dev.parquet"),
    output:
        folder=directory("results/models/{experiment}"),
    log:
        "results/logs/train/{experiment}.log",
    benchmark:
        "results/benchmarks/train/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(lenders(using(*PREPARED))),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        call=lambda wildcards: stage_call(
            wildcards, "train", "train", **sections(wildcards, "model", "training")
        ),
        context=lambda wildcards, input, output, threads, resources: resumable_context(
            wildcards, stage_code(wildcards, "train"), threads, resources, **input, **output
        ),
        launcher=launcher,
    shell:
        TRAINING_JOB


use rule train_model as fine_tune with:
    input:
        installed_extra,
        train=training_set,
        dev=lambda wildcards: examples_of(wildcards, "dev.parquet"),
    wildcard_constraints:
        experiment=one_of(lenders(using("pretrained"))),


use rule train_model as tune_reranker with:
    input:
        installed_extra,
        unpack(reranker_parts),
        dev=lambda wildcards: examples_of(wildcards, "dev.parquet"),
    wildcard_constraints:
        experiment=one_of(lenders(using("reranker"))),
    params:
        call=lambda wildcards: stage_call(
            wildcards, "tune", "tune", **reranker_parts(wildcards), **sections(wildcards, "model")
        ),
        context=lambda wildcards, input, output, threads: context(
            dev=input.dev, **output, threads=threads, device=CONFIG["device"]
        ),
        launcher="",


rule describe_given:
    output:
        folder=directory("results/models/{experiment}"),
    log:
        "results/logs/train/{experiment}.log",
    benchmark:
        "results/benchmarks/train/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(using("given")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.baselines.given.describe", **sections(wildcards, "note")
        ),
        context=named_files,
    shell:
        JOB


rule describe_ace:
    input:
        installed_ace,
    output:
        folder=directory("results/models/{experiment}"),
    log:
        "results/logs/train/{experiment}.log",
    benchmark:
        "results/benchmarks/train/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(using("ace")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: ace_call("sem2text.ace.generation.describe"),
        context=lambda wildcards, output: context(**output, **ACE_PATHS),
    shell:
        JOB


rule train_counting:
    input:
        examples=lambda wildcards: examples_of(wildcards, "train.parquet"),
    output:
        folder=directory("results/trained/{experiment}"),
    log:
        "results/logs/train/{experiment}.log",
    benchmark:
        "results/benchmarks/train/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(using("counting")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.baselines.liu.ordering.orderer.train",
            code=code_digest("sem2text.baselines.liu.ordering.orderer", TREE_CODE + SCORING_CODE),
        ),
        context=named_files,
    shell:
        JOB


rule train_ordering:
    input:
        examples=lambda wildcards: examples_of(wildcards, "train.parquet"),
        dev=lambda wildcards: examples_of(wildcards, "dev.parquet"),
    output:
        folder=directory("results/trained/{experiment}"),
    log:
        "results/logs/train/{experiment}.log",
    benchmark:
        "results/benchmarks/train/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(using("ordering")),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        call=lambda wildcards: call(
            "sem2text.baselines.liu.ordering.train.train",
            code=ordering_training_code(),
            **sections(wildcards, "model", "training"),
        ),
        context=lambda wildcards, input, output, threads, resources: resumable_context(
            wildcards, ordering_training_code(), threads, resources, **input, **output
        ),
        launcher=launcher,
    shell:
        TRAINING_JOB


rule train_seq2seq:
    input:
        unpack(lambda wildcards: training_tables(wildcards.experiment)),
    output:
        folder=directory("results/trained/{experiment}"),
    log:
        "results/logs/train/{experiment}.log",
    benchmark:
        "results/benchmarks/train/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(using("seq2seq")),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        # The tables are in `call` because their order counts.
        call=lambda wildcards: call(
            "sem2text.baselines.liu.train.train",
            code=seq2seq_training_code(),
            **training_tables(wildcards.experiment),
            **sections(wildcards, "preparation", "model", "training"),
        ),
        context=lambda wildcards, output, threads, resources: resumable_context(
            wildcards, seq2seq_training_code(), threads, resources, **output
        ),
        launcher=launcher,
    shell:
        TRAINING_JOB


# No other stage reads this copy, so a generator never waits for its ordering model.
rule assemble_model:
    input:
        unpack(model_parts),
    output:
        folder=directory("results/models/{experiment}"),
    log:
        "results/logs/assemble/{experiment}.log",
    benchmark:
        "results/benchmarks/assemble/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(using(*DRS_SYSTEMS)),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call("sem2text.pipeline.publish.assemble_model"),
        context=named_files,
    shell:
        JOB
