# Raw text to silver examples, by way of ACE. ACE and the text are looked for once a job needs them.


rule sentences:
    input:
        lambda wildcards: silver_files("sentences"),


rule silver:
    input:
        coverage_files,


# No rule reads these files as inputs, so nothing is fetched unless this target is named.
rule fetch_ace:
    output:
        *FETCHED.values(),
    log:
        "results/logs/download/ace.log",
    benchmark:
        "results/benchmarks/download/ace.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(FETCH_JOB),
    shell:
        JOB


rule sample_sentences:
    input:
        *inputs(sampling_job),
    output:
        folder=directory("results/silver/{silver}/sentences"),
    log:
        "results/logs/silver/{silver}/sentences.log",
    benchmark:
        "results/benchmarks/silver/{silver}/sentences.tsv"
    wildcard_constraints:
        silver=one_of(SILVER),
    conda:
        ENVIRONMENT
    params:
        **parameters(sampling_job),
    shell:
        JOB


rule parse_shard:
    input:
        *inputs(parsing_job),
    output:
        output="results/silver/{silver}/parsed/{shard}.parquet",
    log:
        "results/logs/silver/{silver}/parsed/{shard}.log",
    benchmark:
        "results/benchmarks/silver/{silver}/parsed/{shard}.tsv"
    wildcard_constraints:
        shard=r"\d+",
    conda:
        ENVIRONMENT
    params:
        **parameters(parsing_job),
    shell:
        JOB


rule count_coverage:
    input:
        *inputs(coverage_job),
    output:
        output="results/silver/{silver}/coverage.json",
    log:
        "results/logs/silver/{silver}/coverage.log",
    benchmark:
        "results/benchmarks/silver/{silver}/coverage.tsv"
    wildcard_constraints:
        silver=one_of(SILVER),
    conda:
        ENVIRONMENT
    params:
        **parameters(coverage_job),
    shell:
        JOB


rule write_parsed_test_set:
    input:
        *inputs(test_set_job),
    output:
        output="results/examples/{corpus}/test.parquet",
    log:
        "results/logs/split/{corpus}.log",
    benchmark:
        "results/benchmarks/split/{corpus}.tsv"
    wildcard_constraints:
        corpus=one_of(PARSED),
    conda:
        ENVIRONMENT
    params:
        **parameters(test_set_job),
    shell:
        JOB


use rule count_coverage as count_parsed_test_set with:
    output:
        output="results/examples/{corpus}/counts.json",
    log:
        "results/logs/coverage/{corpus}.log",
    benchmark:
        "results/benchmarks/coverage/{corpus}.tsv"
    wildcard_constraints:
        corpus=one_of(PARSED),
