# The figures that git keeps. Only experiments listed under `publish` can write them.


rule publish:
    input:
        # Named so that the published files of a fresh clone do not pass for a finished run.
        all_scores(PUBLISH),
        "results/published/scores.csv" if PUBLISH else [],
        "results/published/bleu-by-size.svg" if has_size_scores(PUBLISH) else [],
        expand("results/published/{experiment}/history.csv", experiment=PUBLISH),


if PUBLISH:

    use rule collect_scores as publish_scores with:
        input:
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

    rule publish_training:
        input:
            unpack(count_files),
            model="results/models/{experiment}",
        output:
            "results/published/{experiment}/counts.json",
            "results/published/{experiment}/history.csv",
            "results/published/{experiment}/training.json",
        log:
            "results/logs/publish/{experiment}.log",
        benchmark:
            "results/benchmarks/publish/{experiment}.tsv"
        conda:
            ENVIRONMENT
        params:
            call=lambda wildcards: call("sem2text.pipeline.publish.publish_training"),
            context=lambda wildcards, input, output: context(
                **input, folder=str(Path(output[0]).parent)
            ),
        shell:
            JOB
