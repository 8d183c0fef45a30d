# Raw text to silver examples, by way of ACE.


rule sentences:
    input:
        lambda wildcards: silver_files("sentences"),


rule silver:
    input:
        installed_ace,
        lambda wildcards: silver_files("coverage.json"),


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
        call=call("sem2text.ace.install.fetch", code="untracked"),
        context=lambda wildcards, output: context(
            folder=str(Path(output[0]).parent), mirror=CONFIG["mirror"]
        ),
    shell:
        JOB


rule sample_sentences:
    input:
        raw_text,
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
        call=lambda wildcards: call(
            "sem2text.pipeline.raw_text.sample_matching", **SILVER[wildcards.silver]
        ),
        context=lambda wildcards, output: context(**output),
    shell:
        JOB


rule parse_shard:
    input:
        installed_ace,
        folder="results/silver/{silver}/sentences",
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
        call=lambda wildcards: ace_call(
            "sem2text.ace.parsing.parse_shard",
            name=wildcards.silver,
            ace=ace_limits(without="realizations"),
        ),
        context=lambda wildcards, input, output: context(
            sentences=f"{input.folder}/{wildcards.shard}.parquet", **output, **ACE_PATHS
        ),
    shell:
        JOB


rule count_coverage:
    input:
        shards=lambda wildcards: parsed_shards([wildcards.silver]),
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
        call=lambda wildcards: call("sem2text.ace.parsing.write_coverage"),
        context=named_files,
    shell:
        JOB


rule write_parsed_test_set:
    input:
        shards=parsed_test_shards,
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
        call=lambda wildcards: call("sem2text.ace.parsing.write_test_set"),
        context=named_files,
    shell:
        JOB


use rule count_coverage as count_parsed_test_set with:
    input:
        shards=parsed_test_shards,
    output:
        output="results/examples/{corpus}/counts.json",
    log:
        "results/logs/coverage/{corpus}.log",
    benchmark:
        "results/benchmarks/coverage/{corpus}.tsv"
    wildcard_constraints:
        corpus=one_of(PARSED),
