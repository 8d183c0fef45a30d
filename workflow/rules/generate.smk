# A model and one view or order of a split to text.


rule generate:
    input:
        scored_files("outputs", using(*WRITERS, "seq2seq", among=RUN)),
        orderer_outputs(RUN),


rule generate_split:
    input:
        extra_if_needed,
        model=own_model,
        examples=lambda wildcards: examples_of(wildcards, f"{wildcards.split}.parquet"),
    output:
        output="results/outputs/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/generate/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/generate/{experiment}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=one_of(using(*MRS_LEARNERS, "reranker")),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        call=lambda wildcards: stage_call(
            wildcards,
            "outputs",
            "generate_split",
            view=wildcards.view,
            **sections(wildcards, "search"),
        ),
        context=network_context,
    shell:
        JOB


rule read_given_texts:
    input:
        lambda wildcards: given_file(wildcards.experiment, wildcards.split),
        examples=lambda wildcards: examples_of(wildcards, f"{wildcards.split}.parquet"),
    output:
        output="results/outputs/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/generate/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/generate/{experiment}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=one_of(using("given")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.baselines.given.write_given",
            texts=EXPERIMENTS[wildcards.experiment]["texts"][wildcards.split]["path"],
        ),
        context=named_files,
    shell:
        JOB


rule generate_with_ace:
    input:
        installed_ace,
        examples=lambda wildcards: examples_of(wildcards, f"{wildcards.split}.parquet"),
    output:
        output="results/outputs/{experiment}/{split}/mrs.parquet",
    log:
        "results/logs/generate/{experiment}/{split}/mrs.log",
    benchmark:
        "results/benchmarks/generate/{experiment}/{split}/mrs.tsv"
    wildcard_constraints:
        experiment=one_of(using("ace")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: ace_call(
            "sem2text.ace.generation.generate_split", ace=ace_limits(without="max_words")
        ),
        context=lambda wildcards, input, output: context(**input, **output, **ACE_PATHS),
    shell:
        JOB


rule generate_from_trees:
    input:
        model=lambda wildcards: trained_weights(wildcards.experiment),
        trees=lambda wildcards: generator_input(**wildcards),
    output:
        output="results/outputs/{experiment}/{split}/{order}.parquet",
    log:
        "results/logs/generate/{experiment}/{split}/{order}.log",
    benchmark:
        "results/benchmarks/generate/{experiment}/{split}/{order}.tsv"
    wildcard_constraints:
        experiment=one_of(using("seq2seq")),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        call=lambda wildcards: call(
            "sem2text.baselines.liu.generator.generate_split", **sections(wildcards, "search")
        ),
        context=network_context,
    shell:
        JOB
