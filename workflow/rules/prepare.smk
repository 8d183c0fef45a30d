# Training examples to model inputs.


rule prepare:
    input:
        expand("results/prepared/{experiment}", experiment=using("realizer", among=RUN)),
        [training_tables(name)["tables"] for name in using("seq2seq", among=RUN)],


rule prepare_inputs:
    input:
        train=lambda wildcards: examples_of(wildcards, "train.parquet"),
    output:
        folder=directory("results/prepared/{experiment}"),
    log:
        "results/logs/prepare/{experiment}.log",
    benchmark:
        "results/benchmarks/prepare/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(using("realizer")),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        call=lambda wildcards: call(
            "sem2text.generators.realizer.prepare.prepare", **sections(wildcards, "preparation")
        ),
        context=lambda wildcards, input, output, threads: context(
            **input, **output, workers=threads
        ),
    shell:
        JOB
