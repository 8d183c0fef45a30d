# Examples to DRSs with their conditions in one order: as stored, shuffled, or as a model chooses.


rule order:
    input:
        orderer_outputs(RUN),
        generator_tables("ordered", using("seq2seq", among=RUN)),


rule keep_or_shuffle:
    input:
        examples="results/examples/{corpus}/{split}.parquet",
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
        call=lambda wildcards: call(
            "sem2text.baselines.liu.stages.keep_or_shuffle",
            code=code_digest("sem2text.baselines.liu.stages", TREE_CODE),
            order=wildcards.order,
        ),
        context=named_files,
    shell:
        JOB


rule order_split:
    input:
        model=lambda wildcards: trained_weights(wildcards.experiment),
        examples="results/examples/{corpus}/{split}.parquet",
    output:
        output="results/ordered/{corpus}/{split}/{experiment}.parquet",
    log:
        "results/logs/order/{corpus}/{split}/{experiment}.log",
    benchmark:
        "results/benchmarks/order/{corpus}/{split}/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(using(*ORDERERS)),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        call=lambda wildcards: call(
            "sem2text.baselines.liu.ordering.orderer.order_split",
            code=code_digest("sem2text.baselines.liu.ordering.orderer", TREE_CODE),
            **sections(wildcards, "search"),
        ),
        context=network_context,
    shell:
        JOB
