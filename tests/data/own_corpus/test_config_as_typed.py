"""A config as users type and save it."""

import json
import shutil
from pathlib import Path

import pytest
import yaml
from snakemake.common.configfile import load_configfile
from snakemake.utils import update_config

from sem2text.errors import InputError
from sem2text.pipeline.config import resolve_config
from sem2text.pipeline.config_files import check_config_file
from sem2text.pipeline.launch import run_workflow, workflow_root

FILES = "{path: german.mrs, texts: german.txt}"


@pytest.fixture
def text(example, tmp_path, monkeypatch):
    """The example's config, in a copy of its folder."""
    monkeypatch.chdir(shutil.copytree(example, tmp_path / "my files"))
    return Path("german.yaml").read_text()


def load(content):
    Path("mine.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
    check_config_file("mine.yaml")
    config = load_configfile(workflow_root() / "config.yaml")
    update_config(config, load_configfile("mine.yaml"))
    return resolve_config(config)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: json.dumps(yaml.safe_load(text), indent="\t"),
        lambda text: text.replace("steps: 120", "steps: 1.2e2").replace("0.1", "1e-1"),
        lambda text: text.replace("language: de", "language: de\n    seed: '0'"),
        lambda text: text.replace("path: german", "path: ./german"),
    ],
)
def test_the_same_config_in_another_spelling(text, save):
    assert load(save(text)) == load(text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    dev", "\tdev", "mine.yaml, line 7: it has a tab"),
        ("dev: ", "dev:\xa0", "line 7: it has a no-break space"),
        ("dev: ", "dev：", "line 7: it has a full-width colon"),
        ("run:", "```yaml\nrun:", "line 1: it has a Markdown fence"),
        ("[german]", "[german", "line 2: not YAML"),
        ("test:", "dev:", "line 8: 'dev' is on line 7 too"),
        ("steps: 120", "steps: 0120", "YAML reads 0120 as 80"),
        ("steps: 120", "minutes: 1:30", "YAML reads 1:30 as 90"),
        ("german.txt", "“german.txt”", "has curly quotes"),
        ("language: de", "language: no", "language: YAML reads yes, no"),
        ("language: de", "language: German", "does not match a language code"),
        ("language: de", "language:", "language: it is empty"),
        ("language: de", "format: edss", "did you mean 'eds'?"),
        ("  german:", "  2024:", "experiments: YAML reads 2024 as a number"),
        (FILES, "2024-05-01", "train.0: YAML reads 2024-05-01 as a number or a date"),
        ("[german]", "german", "put it in brackets, as in [german]"),
        ("dev: 0.1", "dev: dev.mrs", "'dev.mrs' is no list, as in [dev.mrs], nor a share"),
        ("dev: 0.1", "dev: 10", "shares are above 0, and together below 1"),
        ("    dev: 0.1\n", "", "`dev: 0.1` draws a tenth of train"),
        (FILES, "german.mrs", "list it as {path: german.mrs, texts: FILE}"),
        ("german.mrs", "German.mrs", "German.mrs does not exist; did you mean german.mrs?"),
        ("german.txt", "~sentences", "~sentences does not exist; paths start from /"),
        ("german.txt", "data\\sentences", "write / between folders"),
    ],
)
def test_a_mistake_is_named(text, old, new, message):
    assert old in text
    with pytest.raises(InputError) as error:
        load(text.replace(old, new))
    assert message in str(error.value)


@pytest.mark.parametrize("option", [["--configfile", "mine.yaml"], ["--configfiles=mine.yaml"]])
def test_the_command_names_a_mistake_that_snakemake_could_not_load(text, option):
    Path("mine.yaml").write_text(text.replace("    dev", "\tdev"))
    with pytest.raises(InputError, match=r"mine\.yaml, line 7: it has a tab"):
        run_workflow(["score", *option, "--cores", "1"])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_named(text, encoding):
    with pytest.raises(InputError, match=r"mine\.yaml: .*save the file as UTF-8"):
        load(f"# Größe\n{text}".encode(encoding))


@pytest.mark.parametrize("name", ["config.yaml", "workflow/configs/laptop.yaml"])
def test_a_key_is_no_duplicate_of_one_that_is_merged_in(name, tmp_path):
    own = (workflow_root() / name).read_text(encoding="utf-8")
    (tmp_path / "again.yaml").write_text(f"{own}\nrun: []\n", encoding="utf-8")
    with pytest.raises(InputError, match=rf"line {own.count(chr(10)) + 2}: 'run' is on line"):
        check_config_file(tmp_path / "again.yaml")


def test_home_spaces_and_namesakes_in_paths(text, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd().parent))
    shutil.copytree(Path.cwd(), "../held out")
    files = "[{path: ~/held out/german.mrs, texts: ~/held out/german.txt}]"
    corpus = load(text.replace("test: 0.1", f"test: {files}"))["corpora"]["my-treebank"]
    assert corpus["train"] == corpus["dev"] == ["my files-german.mrs"]
    assert corpus["test"] == ["held out-german.mrs"]
    assert Path(corpus["files"]["held out-german.mrs"]["texts"]).is_file()


def test_the_language_sets_defaults_that_a_key_overrides(text):
    def settings(text):
        preparation = load(text)["experiments"]["german"]["preparation"]
        return preparation["english_articles"], preparation["english_tokens"]

    assert settings(text) == (False, False)
    assert settings(text.replace(": de", ": en-GB")) == (True, True)
    assert settings(f"{text}    preparation: {{english_tokens: true}}\n") == (False, True)
