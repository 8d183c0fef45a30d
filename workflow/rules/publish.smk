# What git keeps: the published figures, the shipped models and the docs' tables.


rule publish:
    input:
        # Named so that the published files of a fresh clone do not pass for a finished run.
        PLAN.scores(PUBLISH),
        PUBLISHED_SCORES if PUBLISH else [],
        "results/published/bleu-by-size.svg" if has_size_scores(PUBLISH) else [],
        "results/published/dev-bleu-by-minutes.svg" if curves("results/published", PUBLISH) else [],
        expand("results/published/{experiment}/history.csv", experiment=PUBLISH),
        [
            f"results/published/{name}/error-counts.csv"
            for name in PUBLISH
            if EXPERIMENTS[name].get("error_sheet")
        ],


# Only experiments that are listed under `publish` can write there.
if PUBLISH:

    rule refuse_stand_in:
        input:
            *inputs(refusal_job),
        output:
            touch("results/done/real-ace/{experiment}"),
        log:
            "results/logs/publish/real-ace/{experiment}.log",
        benchmark:
            "results/benchmarks/publish/real-ace/{experiment}.tsv"
        conda:
            ENVIRONMENT
        params:
            **parameters(refusal_job),
        shell:
            JOB

    rule publish_scores:
        input:
            *inputs(published_scores_job),
        output:
            # Not deleted beforehand: it holds the rows of other experiments too.
            output=update(PUBLISHED_SCORES),
        log:
            "results/logs/publish_scores.log",
        benchmark:
            "results/benchmarks/publish_scores.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        params:
            **parameters(published_scores_job),
        shell:
            JOB

    rule publish_figure:
        input:
            *inputs(size_job(PUBLISHED_SCORES)),
        output:
            output=update("results/published/bleu-by-size.svg"),
        log:
            "results/logs/publish_figure.log",
        benchmark:
            "results/benchmarks/publish_figure.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        params:
            **parameters(size_job(PUBLISHED_SCORES)),
        shell:
            JOB

    rule publish_learning_curves:
        input:
            *inputs(published_curves_job),
        output:
            output=update("results/published/dev-bleu-by-minutes.svg"),
        log:
            "results/logs/publish_learning_curves.log",
        benchmark:
            "results/benchmarks/publish_learning_curves.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        params:
            **parameters(published_curves_job),
        shell:
            JOB

    rule publish_error_counts:
        input:
            *inputs(published_errors_job),
        output:
            output="results/published/{experiment}/error-counts.csv",
        log:
            "results/logs/publish/errors/{experiment}.log",
        benchmark:
            "results/benchmarks/publish/errors/{experiment}.tsv"
        wildcard_constraints:
            experiment=one_of(PUBLISH),
        conda:
            ENVIRONMENT
        params:
            **parameters(published_errors_job),
        shell:
            JOB

    rule publish_training:
        input:
            *inputs(published_training_job),
        output:
            "results/published/{experiment}/counts.json",
            "results/published/{experiment}/history.csv",
            "results/published/{experiment}/training.json",
        log:
            "results/logs/publish/{experiment}.log",
        benchmark:
            "results/benchmarks/publish/{experiment}.tsv"
        wildcard_constraints:
            experiment=one_of(PUBLISH),
        conda:
            ENVIRONMENT
        params:
            **parameters(published_training_job),
        shell:
            JOB


# These targets change the checkout. They declare only a marker, since git keeps their files.
rule ship:
    input:
        expand("results/done/ship/{experiment}", experiment=SHIP),


rule ship_model:
    input:
        *inputs(shipping_job),
    output:
        touch("results/done/ship/{experiment}"),
    log:
        "results/logs/ship/{experiment}.log",
    benchmark:
        "results/benchmarks/ship/{experiment}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(shipping_job),
    shell:
        JOB


rule docs:
    input:
        *inputs(docs_job),
    output:
        touch("results/done/docs"),
    log:
        "results/logs/docs.log",
    benchmark:
        "results/benchmarks/docs.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(docs_job),
    shell:
        JOB
