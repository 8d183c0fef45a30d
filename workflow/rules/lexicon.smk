# The package's tables of English, from the ERG's files. Like `ship`, this changes the checkout.


rule lexicon:
    input:
        expand("results/done/lexicon/{table}", table=TABLES_OF_ENGLISH),


rule write_lexicon_table:
    input:
        *inputs(table_job),
    output:
        touch("results/done/lexicon/{table}"),
    log:
        "results/logs/lexicon/{table}.log",
    benchmark:
        "results/benchmarks/lexicon/{table}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(table_job),
    shell:
        JOB
