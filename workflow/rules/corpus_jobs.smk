# The jobs of download.smk, examples.smk and ace.smk.

from sem2text.ace.install import FETCHED, grammar_digest
from sem2text.ace.raw_text import raw_files
from sem2text.data.sources import SAMPLE, WHOLE_FILES, pinned_files
from sem2text.lang.lexicon import TABLE as IRREGULAR_FORMS
from sem2text.lang.wordnet import TABLE as WORDNET_TABLE
from sem2text.mrs.older_grammars.renaming import TABLE as RENAMED_PREDICATES
from sem2text.pipeline.corpus_entries import DOWNLOADS, GIVEN_DOWNLOADS, part_files
from sem2text.pipeline.plan import MRS_DATA_CODE, MRS_READERS, given_file
from sem2text.realizer.checks.selected import TABLE as OPTIONAL_PREPOSITIONS

PINNED_FOLDERS = sorted({str(Path(path).parent) for path in WHOLE_FILES} - {SAMPLE})
PINNED_FOLDERS += ["erg-1214-eds"]  # for benchmarks/erg_1214.py
TABLES_OF_ENGLISH = ["irregular-forms", "optional-prepositions", "renamed-predicates"]
ERG_1214, ERG_2025 = (f"{DOWNLOADS}/lexicons/erg-{release}" for release in (1214, 2025))
EXAMPLE_FILES = [*(f"{split}.parquet" for split in SPLITS), "counts.json"]
CHECKED_SOURCES = ("local", "jacy")
SILVER = CONFIG["silver"]


def profile_files(corpus, profile):
    """What to watch for changes. Editing a file does not touch the folder that it is in."""
    if CORPORA[corpus]["source"] != "local":
        return [f"{DOWNLOADS}/{CORPORA[corpus]['source']}/{profile}"]
    file = CORPORA[corpus]["files"][profile]
    if file["texts"]:
        return [file["path"], file["texts"]]
    return sorted(str(path) for path in Path(file["path"]).glob("[!.]*") if path.is_file())


def corpus_files(name):
    """What to watch for changes: downloaded folders, or the user's own files."""
    corpus = CORPORA[name]
    if name in TREEBANKS:
        return [file for profile in corpus["folders"] for file in profile_files(name, profile)]
    if corpus["source"] != "local":
        return sorted({str(Path(path).parent) for path in part_files(corpus)})
    return [
        str(file)
        for path in map(Path, part_files(corpus))
        for file in (sorted(path.rglob("en.*")) if path.is_dir() else [path])
    ]


def download_job(**parts):
    """The checksums alone decide the result, so new download code fetches nothing again."""
    return Job(
        "sem2text.data.download.download",
        {"files": pinned_files("/".join(parts.values()))},
        context={"mirror": CONFIG["mirror"]},
        code="untracked",
    )


def conversion_job(corpus, profile):
    """Redwoods is known to be sound and aligned. Other treebanks are checked, item by item."""
    entry, files = CORPORA[corpus], profile_files(corpus, profile)
    if entry["source"] not in CHECKED_SOURCES:
        settings = {"seed": entry["seed"], "folder": files[0]}
        code = code_digest("sem2text.data.treebanks", leave_out=MRS_READERS)
        return Job("sem2text.data.treebanks.convert_profile", settings, watched=files, code=code)
    settings = {"name": profile, "seed": entry["seed"], "language": entry["language"]}
    settings |= entry["files"][profile] | ({} if entry["source"] == "local" else {"path": files[0]})
    return Job("sem2text.data.treebanks.convert_treebank", settings, watched=files)


def split_job(corpus):
    entry = CORPORA[corpus]
    profiles = {
        split: [f"results/profiles/{corpus}/{profile}.parquet" for profile in entry[split]]
        for split in SPLITS
    }
    is_checked = entry["source"] in CHECKED_SOURCES
    return Job(
        "sem2text.data.splits.write_splits",
        {"profiles": profiles, "shares": entry["shares"], "guesses_spans": is_checked},
        watched=[path for paths in profiles.values() for path in paths],
        context={"folder": f"results/examples/{corpus}"},
        code=code_digest("sem2text.data.splits", leave_out=MRS_READERS),
    )


def meaning_bank_job(corpus):
    entry = CORPORA[corpus]
    settings = {key: entry[key] for key in ("parts", "shares", "language")}
    return Job(
        "sem2text.data.meaning_banks.write_examples",
        settings | {"plain_spaces": entry["source"] == "local"},
        watched=corpus_files(corpus),
        context={"folder": f"results/examples/{corpus}"},
        code=code_digest("sem2text.data.meaning_banks", leave_out=MRS_DATA_CODE),
    )


def silver_files(name):
    """This file of each entry that has raw text. If none has, the first entry will say so."""
    if not SILVER:
        sys.exit("sem2text: the config has no entry under `silver`; see docs/ace.md")
    entries = [entry for entry in SILVER if SILVER[entry]["files"]] or SILVER
    return [f"results/silver/{entry}/{name}" for entry in entries]


def coverage_files(wildcards):
    with or_exit():
        grammar_digest(**PLAN.ace_paths)  # says so if ACE is missing
    return silver_files("coverage.json")


def sampling_job(silver):
    files = raw_files(SILVER[silver], f"silver.{silver}")
    return Job("sem2text.ace.sampling.sample_matching", SILVER[silver], watched=files)


def parsing_job(silver, shard):
    folder = f"results/silver/{silver}/sentences"
    return PLAN.ace_job(
        "sem2text.ace.parsing.parse_shard",
        watched=[folder],
        sentences=f"{folder}/{shard}.parquet",
        name=silver,
        ace=PLAN.ace_limits(without="realizations"),
    )


def coverage_job(silver=None, corpus=None):
    shards = PLAN.parsed_shards([silver] if silver else CORPORA[corpus]["test"])
    return Job("sem2text.ace.parsing.write_coverage", inputs={"shards": shards})


def test_set_job(corpus):
    shards = PLAN.parsed_shards(CORPORA[corpus]["test"])
    return Job("sem2text.ace.parsing.write_test_set", inputs={"shards": shards})


FETCH_JOB = Job(
    "sem2text.ace.install.fetch",
    context={"folder": str(Path(FETCHED["executable"]).parent), "mirror": CONFIG["mirror"]},
    code="untracked",
)


def table_job(table):
    if table == "renamed-predicates":
        return Job(
            "sem2text.mrs.older_grammars.renaming.write_table",
            inputs={"erg_1214": ERG_1214, "erg_2025": ERG_2025},
            context={"output": str(RENAMED_PREDICATES)},
        )
    if table == "wordnet":
        return Job(
            "sem2text.lang.wordnet_table.write_table", context={"output": str(WORDNET_TABLE)}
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
