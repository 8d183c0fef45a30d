# Model inputs to a model folder.


rule train:
    input:
        expand("results/models/{experiment}", experiment=RUN),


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
    conda:
        ENVIRONMENT
    threads: CONFIG["threads"]
    params:
        call=lambda wildcards: call(
            "sem2text.generators.realizer.train.train",
            code=training_code(),
            **sections(wildcards, "model", "training"),
        ),
        # The checkpoint is no output, because Snakemake deletes outputs before each attempt.
        context=lambda wildcards, input, output, threads: context(
            **input,
            **output,
            resume=f"results/checkpoints/{wildcards.experiment}/{training_code()}",
            threads=threads,
        ),
    shell:
        JOB
