# Training examples to model inputs.


rule prepare:
    input:
        expand("results/prepared/{experiment}", experiment=RUN),


rule prepare_inputs:
    input:
        train=lambda wildcards: examples_of(wildcards, "train.parquet"),
    output:
        folder=directory("results/prepared/{experiment}"),
    log:
        "results/logs/prepare/{experiment}.log",
    benchmark:
        "results/benchmarks/prepare/{experiment}.tsv"
    conda:
        ENVIRONMENT
    threads: CONFIG["threads"]
    params:
        call=lambda wildcards: call(
            "sem2text.generators.realizer.prepare.prepare", **sections(wildcards, "preparation")
        ),
        context=lambda wildcards, input, output, threads: context(
            **input, **output, workers=threads
        ),
    shell:
        JOB
