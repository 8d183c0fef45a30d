# Liu et al.'s stages: examples to DRSs in one order, to trees, and to relative variables.

from sem2text.pipeline.dependencies import PLAIN_ORDER

STAGES_MODULE = "sem2text.baselines.liu.stages"


def plain_order_job(corpus, split, order):
    return Job(
        f"{STAGES_MODULE}.keep_or_shuffle",
        {"order": order},
        {"examples": f"results/examples/{corpus}/{split}.parquet"},
        code=code_digest(STAGES_MODULE, leave_out=("sem2text.drs.tree",)),
    )


def tree_job(corpus, split, order):
    ordered = f"results/ordered/{corpus}/{split}/{order}.parquet"
    return Job(f"{STAGES_MODULE}.write_trees", inputs={"ordered": ordered})


def relative_job(corpus, split, order):
    trees = f"results/trees/{corpus}/{split}/{order}.parquet"
    return Job(f"{STAGES_MODULE}.write_relative", inputs={"trees": trees})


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
