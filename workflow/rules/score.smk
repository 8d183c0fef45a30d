# Outputs to scores, and all the scores of a run to one CSV file.


rule score:
    input:
        "results/scores.csv",
        "results/bleu-by-size.svg" if has_size_scores(RUN) else [],
        "results/dev-bleu-by-minutes.svg" if curves("results/models", RUN) else [],


rule score_outputs:
    input:
        unpack(overlap_outputs),
        outputs="results/outputs/{experiment}/{split}/{view}.parquet",
        model=own_model,
    output:
        output="results/scores/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/score/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/score/{experiment}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=one_of(using(*MRS_SYSTEMS, on="mrs")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.scoring.tables.score_outputs",
            labels=view_labels(wildcards, wildcards.view),
            subsets=subsets_of(wildcards),
        ),
        context=named_files,
    shell:
        JOB


use rule score_outputs as score_texts with:
    wildcard_constraints:
        experiment=one_of(using(*DRS_WRITERS, on="drs")),
        view=one_of(DRS_VIEWS),
    params:
        call=lambda wildcards: call(
            "sem2text.scoring.tables.score_drs_texts",
            labels=view_labels(wildcards, wildcards.view),
        ),
        context=named_files,


rule score_minimal_pairs:
    input:
        extra_if_needed,
        model=own_model,
        examples=lambda wildcards: examples_of(wildcards, f"{wildcards.split}.parquet"),
    output:
        output="results/scores/{experiment}/{split}/minimal-pairs.parquet",
    log:
        "results/logs/score/{experiment}/{split}/minimal-pairs.log",
    benchmark:
        "results/benchmarks/score/{experiment}/{split}/minimal-pairs.tsv"
    wildcard_constraints:
        experiment=one_of(using(*DRS_LEARNERS, "reranker", on="drs")),
    conda:
        ENVIRONMENT
    threads: own_threads
    params:
        call=lambda wildcards: call(
            "sem2text.scoring.minimal_pairs.score_minimal_pairs",
            labels=view_labels(wildcards, MINIMAL_PAIRS),
        ),
        context=network_context,
    shell:
        JOB


rule score_round_trip:
    input:
        model=own_model,
        examples=lambda wildcards: examples_of(wildcards, f"{wildcards.split}.parquet"),
    output:
        output="results/scores/{experiment}/{split}/round-trip.parquet",
    log:
        "results/logs/score/{experiment}/{split}/round-trip.log",
    benchmark:
        "results/benchmarks/score/{experiment}/{split}/round-trip.tsv"
    wildcard_constraints:
        experiment=one_of(using("bilstm")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.baselines.hajdik.generator.score_ceilings",
            labels=view_labels(wildcards, ROUND_TRIP),
        ),
        context=named_files,
    shell:
        JOB


rule score_ordering:
    input:
        ordered=lambda wildcards: table("ordered", **wildcards, order=wildcards.experiment),
        model=lambda wildcards: trained_weights(wildcards.experiment),
    output:
        output="results/scores/{experiment}/{split}/scrambled.parquet",
    log:
        "results/logs/score/{experiment}/{split}/scrambled.log",
    benchmark:
        "results/benchmarks/score/{experiment}/{split}/scrambled.tsv"
    wildcard_constraints:
        experiment=one_of(using(*ORDERERS)),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.scoring.tables.score_ordering", labels=drs_labels(wildcards)
        ),
        context=named_files,
    shell:
        JOB


rule score_generation:
    input:
        outputs="results/outputs/{experiment}/{split}/{order}.parquet",
        model=lambda wildcards: trained_weights(wildcards.experiment),
    output:
        output="results/scores/{experiment}/{split}/{order}.parquet",
    log:
        "results/logs/score/{experiment}/{split}/{order}.log",
    benchmark:
        "results/benchmarks/score/{experiment}/{split}/{order}.tsv"
    wildcard_constraints:
        experiment=one_of(using("seq2seq")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.scoring.tables.score_generation",
            labels=drs_labels(wildcards, wildcards.order),
        ),
        context=named_files,
    shell:
        JOB


rule compare_outputs:
    input:
        outputs="results/outputs/{experiment}/{split}/{order}.parquet",
        baseline=baseline_outputs,
        model=lambda wildcards: trained_weights(wildcards.experiment),
    output:
        output="results/comparisons/{experiment}/{baseline}/{split}/{order}.parquet",
    log:
        "results/logs/compare/{experiment}/{baseline}/{split}/{order}.log",
    benchmark:
        "results/benchmarks/compare/{experiment}/{baseline}/{split}/{order}.tsv"
    wildcard_constraints:
        baseline="[^/]+",
        experiment=one_of(using("seq2seq")),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.scoring.bootstrap.compare_outputs",
            labels=drs_labels(wildcards, wildcards.order) | {"subset": f"vs {wildcards.baseline}"},
        ),
        context=named_files,
    shell:
        JOB


use rule compare_outputs as compare_texts with:
    input:
        outputs="results/outputs/{experiment}/{split}/{order}.parquet",
        baseline=baseline_outputs,
        model=own_model,
    wildcard_constraints:
        baseline="[^/]+",
        experiment=one_of(using(*WRITERS)),
    params:
        call=lambda wildcards: call(
            "sem2text.scoring.bootstrap.compare_texts",
            labels=view_labels(wildcards, wildcards.order)
            | {"subset": f"vs {wildcards.baseline}"},
        ),
        context=named_files,


rule collect_scores:
    input:
        score_files=all_scores(RUN),
    output:
        output="results/scores.csv",
    log:
        "results/logs/collect_scores.log",
    benchmark:
        "results/benchmarks/collect_scores.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call("sem2text.scoring.tables.write_csv"),
        context=named_files,
    shell:
        JOB
