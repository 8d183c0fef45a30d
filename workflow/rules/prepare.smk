# Training examples to model inputs.

TRAINED_IN_RUN = lenders(with_sources(RUN, EXPERIMENTS))


rule prepare:
    input:
        [f"results/prepared/{name}" for name in using(*PREPARED, among=TRAINED_IN_RUN)],
        [
            f"results/training-sets/{name}/train.parquet"
            for name in using("pretrained", among=TRAINED_IN_RUN)
            if EXPERIMENTS[name]["data"]
        ],
        [training_tables(name)["tables"] for name in using("seq2seq", among=RUN)],


rule write_training_set:
    input:
        unpack(training_sources),
    output:
        output="results/training-sets/{experiment}/train.parquet",
        counts="results/training-sets/{experiment}/counts.json",
    log:
        "results/logs/training-set/{experiment}.log",
    benchmark:
        "results/benchmarks/training-set/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(using(*MRS_LEARNERS, on="mrs")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.data.training_set.write_training_set",
            profiles=EXPERIMENTS[wildcards.experiment]["data"]["profiles"],
            data=EXPERIMENTS[wildcards.experiment]["data"]["mix"],
        ),
        context=lambda wildcards, output: context(**training_sources(wildcards), **output),
    shell:
        JOB


rule prepare_inputs:
    input:
        train=training_set,
    output:
        folder=directory("results/prepared/{experiment}"),
    log:
        "results/logs/prepare/{experiment}.log",
    benchmark:
        "results/benchmarks/prepare/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(lenders(using(*PREPARED))),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        call=lambda wildcards: stage_call(
            wildcards, "prepare", "prepare", **sections(wildcards, "preparation")
        ),
        context=lambda wildcards, input, output, threads: context(
            **input, **output, workers=threads
        ),
    shell:
        JOB
