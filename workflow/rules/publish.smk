# The figures that git keeps. Only experiments listed under `publish` can write them.


rule publish:
    input:
        # Named so that the published files of a fresh clone do not pass for a finished run.
        all_scores(PUBLISH),
        "results/published/scores.csv" if PUBLISH else [],
        "results/published/bleu-by-size.svg" if has_size_scores(PUBLISH) else [],
        "results/published/dev-bleu-by-minutes.svg" if curves("results/published", PUBLISH) else [],
        expand("results/published/{experiment}/history.csv", experiment=PUBLISH),
        expand("results/published/{experiment}/error-counts.csv", experiment=with_sheets(PUBLISH)),


if PUBLISH:

    rule refuse_stand_in:
        input:
            records=lambda wildcards: ace_records(wildcards.experiment),
        output:
            touch("results/done/real-ace/{experiment}"),
        log:
            "results/logs/publish/real-ace/{experiment}.log",
        benchmark:
            "results/benchmarks/publish/real-ace/{experiment}.tsv"
        conda:
            ENVIRONMENT
        params:
            call=lambda wildcards: call("sem2text.pipeline.publish.refuse_stand_in", **wildcards),
            context=lambda wildcards, input: context(**input),
        shell:
            JOB

    use rule collect_scores as publish_scores with:
        input:
            real_ace(PUBLISH),
            score_files=all_scores(PUBLISH),
        output:
            # Not deleted beforehand: it holds the rows of other experiments too.
            output=update("results/published/scores.csv"),
        log:
            "results/logs/publish_scores.log",
        benchmark:
            "results/benchmarks/publish_scores.tsv"
        params:
            call=lambda wildcards: call("sem2text.pipeline.publish.publish_scores"),
            context=named_files,

    use rule plot_bleu_by_size as publish_figure with:
        input:
            scores="results/published/scores.csv",
        output:
            output=update("results/published/bleu-by-size.svg"),
        log:
            "results/logs/publish_figure.log",
        benchmark:
            "results/benchmarks/publish_figure.tsv"

    use rule plot_learning_curves as publish_learning_curves with:
        input:
            [f"{folder}/history.csv" for folder in published_curves().values()],
        output:
            output=update("results/published/dev-bleu-by-minutes.svg"),
        log:
            "results/logs/publish_learning_curves.log",
        benchmark:
            "results/benchmarks/publish_learning_curves.tsv"
        params:
            call=lambda wildcards: call(
                "sem2text.report.plots.plot_learning_curves", folders=published_curves()
            ),
            context=lambda wildcards, output: context(**output),

    rule publish_error_counts:
        input:
            lambda wildcards: real_ace([wildcards.experiment]),
            source="results/errors/{experiment}/counts.csv",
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
            call=lambda wildcards: call("sem2text.pipeline.publish.publish_file"),
            context=named_files,
        shell:
            JOB

    rule publish_training:
        input:
            lambda wildcards: real_ace([wildcards.experiment]),
            unpack(count_files),
            unpack(lambda wildcards: training_coverage(wildcards.experiment)),
            model=own_model,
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
            call=lambda wildcards: call("sem2text.pipeline.publish.publish_training"),
            context=lambda wildcards, input, output: context(
                **input, folder=str(Path(output[0]).parent)
            ),
        shell:
            JOB
