# Opt-in targets that change the checkout. They declare only a marker, since git keeps their files.

from sem2text.pipeline.dependencies import drs_setup


rule ship:
    input:
        expand("results/done/ship/{experiment}", experiment=SHIP),


rule ship_model:
    input:
        unpack(count_files),
        model="results/models/{experiment}",
        scores="results/published/scores.csv",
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
        call=lambda wildcards: call(
            "sem2text.pipeline.publish.ship_model",
            corpus=CORPORA[EXPERIMENTS[wildcards.experiment]["corpus"]],
            drs_setup=drs_setup(wildcards.experiment, CONFIG),
        ),
        context=lambda wildcards, input: context(
            **input,
            folder=f"src/sem2text/models/{wildcards.experiment}",
            command=rebuild_command(wildcards.experiment),
        ),
    shell:
        JOB


rule docs:
    input:
        scores="results/published/scores.csv",
        pages=["README.md", *sorted(map(str, Path("docs").glob("*.md")))],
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
        call=lambda wildcards: call("sem2text.report.docs.update_docs"),
        context=lambda wildcards, input: context(**input),
    shell:
        JOB
