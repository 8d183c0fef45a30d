# Ordered DRSs to trees, and those to trees with relative variables.


rule tree:
    input:
        generator_tables("trees", using("seq2seq", among=RUN)),


rule relative:
    input:
        generator_tables("relative", using("seq2seq", among=RUN)),


rule write_trees:
    input:
        ordered="results/ordered/{corpus}/{split}/{order}.parquet",
    output:
        output="results/trees/{corpus}/{split}/{order}.parquet",
    log:
        "results/logs/tree/{corpus}/{split}/{order}.log",
    benchmark:
        "results/benchmarks/tree/{corpus}/{split}/{order}.tsv"
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.baselines.liu.stages.write_trees",
            code=code_digest("sem2text.baselines.liu.stages", ("sem2text.drs.tree",)),
        ),
        context=named_files,
    shell:
        JOB


rule write_relative:
    input:
        trees="results/trees/{corpus}/{split}/{order}.parquet",
    output:
        output="results/relative/{corpus}/{split}/{order}.parquet",
    log:
        "results/logs/relative/{corpus}/{split}/{order}.log",
    benchmark:
        "results/benchmarks/relative/{corpus}/{split}/{order}.tsv"
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call("sem2text.baselines.liu.stages.write_relative"),
        context=named_files,
    shell:
        JOB
