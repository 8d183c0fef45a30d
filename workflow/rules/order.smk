# Liu et al.'s stages: examples to DRSs in one order, to trees, and to relative variables.


rule order:
    input:
        PLAN.orderer_outputs(RUN),
        PLAN.tree_tables("ordered", RUN),


rule tree:
    input:
        PLAN.tree_tables("trees", RUN),


rule relative:
    input:
        PLAN.tree_tables("relative", RUN),


rule keep_or_shuffle:
    input:
        *inputs(plain_order_job),
    output:
        output="results/ordered/{corpus}/{split}/{order}.parquet",
    log:
        "results/logs/order/{corpus}/{split}/{order}.log",
    benchmark:
        "results/benchmarks/order/{corpus}/{split}/{order}.tsv"
    wildcard_constraints:
        order=PLAIN_ORDER,
    conda:
        ENVIRONMENT
    params:
        **parameters(plain_order_job),
    shell:
        JOB


rule order_split:
    input:
        *inputs(PLAN.order),
    output:
        output="results/ordered/{corpus}/{split}/{experiment}.parquet",
    log:
        "results/logs/order/{corpus}/{split}/{experiment}.log",
    benchmark:
        "results/benchmarks/order/{corpus}/{split}/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="order")),
    conda:
        ENVIRONMENT
    threads: threads_of(PLAN.order)
    params:
        **parameters(PLAN.order),
    shell:
        JOB


rule write_trees:
    input:
        *inputs(tree_job),
    output:
        output="results/trees/{corpus}/{split}/{order}.parquet",
    log:
        "results/logs/tree/{corpus}/{split}/{order}.log",
    benchmark:
        "results/benchmarks/tree/{corpus}/{split}/{order}.tsv"
    conda:
        ENVIRONMENT
    params:
        **parameters(tree_job),
    shell:
        JOB


rule write_relative:
    input:
        *inputs(relative_job),
    output:
        output="results/relative/{corpus}/{split}/{order}.parquet",
    log:
        "results/logs/relative/{corpus}/{split}/{order}.log",
    benchmark:
        "results/benchmarks/relative/{corpus}/{split}/{order}.tsv"
    conda:
        ENVIRONMENT
    params:
        **parameters(relative_job),
    shell:
        JOB
