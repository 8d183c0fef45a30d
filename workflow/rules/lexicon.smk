# The package's tables of English, from the ERG and WordNet. Like `ship`, these change the checkout.


rule lexicon:
    input:
        expand("results/done/lexicon/{table}", table=TABLES_OF_ENGLISH),


# Apart from `lexicon`, since it needs WordNet 3.0 in /usr/share/wordnet or $WNSEARCHDIR.
rule wordnet:
    input:
        "results/done/lexicon/wordnet",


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
