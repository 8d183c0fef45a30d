# A model and one view or order of a split to text. The rules share one body.


rule generate:
    input:
        PLAN.outputs(RUN),
        PLAN.orderer_outputs(RUN),


rule generate_split:
    input:
        *inputs(PLAN.generate),
    output:
        output="results/outputs/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/generate/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/generate/{experiment}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=generated_by("generate_split"),
        view=VIEWS,
    conda:
        ENVIRONMENT
    threads: threads_of(PLAN.generate)
    params:
        **parameters(PLAN.generate),
    shell:
        JOB


use rule generate_split as read_given_texts with:
    wildcard_constraints:
        experiment=generated_by("read_given_texts"),


use rule generate_split as generate_with_ace with:
    wildcard_constraints:
        experiment=generated_by("generate_with_ace"),
        view="mrs",


use rule generate_split as generate_from_trees with:
    wildcard_constraints:
        experiment=generated_by("generate_from_trees"),
        view="[^/]+",
