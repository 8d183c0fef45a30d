# What the user wrote: config files, and treebanks of their own.

from sem2text.pipeline.config_files import check_config_file

try:
    for config_file in workflow.config_settings.configfiles:
        check_config_file(config_file)
except InputError as error:
    sys.exit(f"sem2text: error in the config: {error}")


def conversion_call(wildcards):
    """The published treebanks are known to be sound. A user's own is checked, item by item."""
    corpus = CORPORA[wildcards.corpus]
    if corpus["source"] != "local":
        return call("sem2text.corpora.redwoods.convert_profile", seed=corpus["seed"])
    return call(
        "sem2text.corpora.treebanks.convert_treebank",
        name=wildcards.profile,
        seed=corpus["seed"],
        language=corpus["language"],
        **corpus["files"][wildcards.profile],
    )


def conversion_context(wildcards, output):
    if CORPORA[wildcards.corpus]["source"] == "local":
        return context(output=output[0])
    return context(folder=profile_folder(wildcards.corpus, wildcards.profile), output=output[0])
