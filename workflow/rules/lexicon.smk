# The package's tables of English, from the ERG's files. Like `ship`, this changes the checkout.

from sem2text.lang.lexicon import TABLE as IRREGULAR_FORMS
from sem2text.mrs.older_grammars.renaming import TABLE as RENAMED_PREDICATES
from sem2text.realizer.checks.selected import TABLE as OPTIONAL_PREPOSITIONS

TABLES_OF_ENGLISH = ["irregular-forms", "optional-prepositions", "renamed-predicates"]
ERG_1214, ERG_2025 = (f"{DOWNLOADS}/lexicons/erg-{release}" for release in (1214, 2025))


def table_job(table):
    if table == "renamed-predicates":
        return Job(
            "sem2text.mrs.older_grammars.renaming.write_table",
            inputs={"erg_1214": ERG_1214, "erg_2025": ERG_2025},
            context={"output": str(RENAMED_PREDICATES)},
        )
    if table == "optional-prepositions":
        return Job(
            "sem2text.realizer.checks.selected.write_table",
            inputs={"erg": ERG_2025},
            context={"output": str(OPTIONAL_PREPOSITIONS)},
        )
    return Job(
        "sem2text.lang.lexicon.write_table",
        {"irregs": f"{ERG_2025}/irregs.tab"},
        watched=[ERG_2025],
        context={"output": str(IRREGULAR_FORMS)},
    )


rule lexicon:
    input:
        expand("results/done/lexicon/{table}", table=TABLES_OF_ENGLISH),


rule write_lexicon_table:
    input:
        *inputs(table_job),
    output:
        touch("results/done/lexicon/{table}"),
    log:
        "results/logs/lexicon/{table}.log",
    benchmark:
        "results/benchmarks/lexicon/{table}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(table_job),
    shell:
        JOB
