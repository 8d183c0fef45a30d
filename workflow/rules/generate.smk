# A model and a view of a split's graphs to text.


rule generate:
    input:
        scored_files("outputs", RUN),


rule generate_split:
    input:
        model="results/models/{experiment}",
        examples=lambda wildcards: examples_of(wildcards, f"{wildcards.split}.parquet"),
    output:
        output="results/outputs/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/generate/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/generate/{experiment}/{split}/{view}.tsv"
    conda:
        ENVIRONMENT
    threads: CONFIG["threads"]
    params:
        call=lambda wildcards: call(
            "sem2text.generators.outputs.generate_split",
            view=wildcards.view,
            **sections(wildcards, "search"),
        ),
        context=lambda wildcards, input, output, threads: context(
            **input, **output, threads=threads
        ),
    shell:
        JOB
