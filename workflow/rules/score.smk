# Outputs to scores, and all the scores of a run to one CSV file. The scoring rules share one body.


rule score:
    input:
        "results/scores.csv",
        "results/bleu-by-size.svg" if has_size_scores(RUN) else [],
        "results/dev-bleu-by-minutes.svg" if curves("results/models", RUN) else [],


rule error_sheet:
    input:
        PLAN.error_files(RUN, "sheet.csv"),


rule score_outputs:
    input:
        *inputs(PLAN.score),
    output:
        output="results/scores/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/score/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/score/{experiment}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="text", formalism="mrs")),
        view=VIEWS,
    conda:
        ENVIRONMENT
    threads: threads_of(PLAN.score)
    params:
        **parameters(PLAN.score),
    shell:
        JOB


use rule score_outputs as score_texts with:
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="text", formalism="drs")),
        view=VIEWS,


use rule score_outputs as score_minimal_pairs with:
    wildcard_constraints:
        experiment=offering(MINIMAL_PAIRS),
        view=MINIMAL_PAIRS,


use rule score_outputs as score_round_trip with:
    wildcard_constraints:
        experiment=offering(ROUND_TRIP),
        view=ROUND_TRIP,


use rule score_outputs as score_ordering with:
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="order")),
        view="scrambled",


use rule score_outputs as score_generation with:
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="tokens")),
        view="[^/]+",


rule compare_outputs:
    input:
        *inputs(PLAN.compare),
    output:
        output="results/comparisons/{experiment}/{baseline}/{split}/{view}.parquet",
    log:
        "results/logs/compare/{experiment}/{baseline}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/compare/{experiment}/{baseline}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="tokens")),
    conda:
        ENVIRONMENT
    params:
        **parameters(PLAN.compare),
    shell:
        JOB


use rule compare_outputs as compare_texts with:
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="text")),


rule collect_scores:
    input:
        *inputs(collection_job),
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
        **parameters(collection_job),
    shell:
        JOB


rule plot_learning_curves:
    input:
        *inputs(curves_job),
    output:
        output="results/dev-bleu-by-minutes.svg",
    log:
        "results/logs/plot_learning_curves.log",
    benchmark:
        "results/benchmarks/plot_learning_curves.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(curves_job),
    shell:
        JOB


rule plot_bleu_by_size:
    input:
        *inputs(size_job),
    output:
        output="results/bleu-by-size.svg",
    log:
        "results/logs/plot_bleu_by_size.log",
    benchmark:
        "results/benchmarks/plot_bleu_by_size.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(size_job),
    shell:
        JOB


rule write_error_sheet:
    input:
        *inputs(sheet_job),
    output:
        sheet="results/errors/{experiment}/sheet.csv",
        counts="results/errors/{experiment}/counts.csv",
    log:
        "results/logs/errors/{experiment}.log",
    benchmark:
        "results/benchmarks/errors/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(name for name in EXPERIMENTS if EXPERIMENTS[name].get("error_sheet")),
    conda:
        ENVIRONMENT
    params:
        **parameters(sheet_job),
    shell:
        JOB
