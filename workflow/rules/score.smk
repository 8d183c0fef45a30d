# Outputs to scores, and all the scores of a run to one CSV file.


rule score:
    input:
        "results/scores.csv",


rule score_outputs:
    input:
        outputs="results/outputs/{experiment}/{split}/{view}.parquet",
        model="results/models/{experiment}",
    output:
        output="results/scores/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/score/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/score/{experiment}/{split}/{view}.tsv"
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.scoring.tables.score_outputs", **score_settings(wildcards)
        ),
        context=named_files,
    shell:
        JOB


rule collect_scores:
    input:
        score_files=scored_files("scores", RUN),
    output:
        output="results/scores.csv",
    log:
        "results/logs/collect_scores.log",
    benchmark:
        "results/benchmarks/collect_scores.tsv"
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call("sem2text.scoring.tables.write_csv"),
        context=named_files,
    shell:
        JOB
