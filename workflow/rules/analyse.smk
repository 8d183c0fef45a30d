# Figures, and the sheet for an analysis of errors.


rule error_sheet:
    input:
        expand("results/errors/{experiment}/sheet.csv", experiment=with_sheets(RUN)),


rule write_error_sheet:
    input:
        outputs=sheet_outputs,
    output:
        sheet="results/errors/{experiment}/sheet.csv",
        counts="results/errors/{experiment}/counts.csv",
    log:
        "results/logs/errors/{experiment}.log",
    benchmark:
        "results/benchmarks/errors/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(with_sheets(EXPERIMENTS)),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call("sem2text.scoring.error_sheet.write_error_sheet", seed=0),
        context=named_files,
    shell:
        JOB


rule plot_learning_curves:
    input:
        *curves("results/models", RUN).values(),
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
        call=lambda wildcards: call(
            "sem2text.report.plots.plot_learning_curves", folders=curves("results/models", RUN)
        ),
        context=lambda wildcards, output: context(**output),
    shell:
        JOB


rule plot_bleu_by_size:
    input:
        scores="results/scores.csv",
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
        call=lambda wildcards: call("sem2text.report.plots.plot_bleu_by_size"),
        context=named_files,
    shell:
        JOB
