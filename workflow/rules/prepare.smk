# Training examples to model inputs.


rule prepare:
    input:
        expand("results/prepared/{experiment}", experiment=using(*MRS_LEARNERS, among=lenders(RUN))),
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
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.corpora.training_set.write_training_set",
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
        experiment=one_of(MRS_TRAINED),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        call=lambda wildcards: call(
            f"sem2text.generators.{system_of(wildcards)}.prepare.prepare",
            **sections(wildcards, "preparation"),
        ),
        context=lambda wildcards, input, output, threads: context(
            **input, **output, workers=threads
        ),
    shell:
        JOB
