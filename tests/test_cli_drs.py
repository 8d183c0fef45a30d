"""The commands and the Python interface on DRSs, with tiny models that are trained here."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import sem2text
from sem2text.baselines.liu import generator, stages
from sem2text.baselines.liu import train as generator_training
from sem2text.baselines.liu.ordering import counting
from sem2text.baselines.seq2seq.settings import Search
from sem2text.cli import main
from sem2text.data import drs_sample, meaning_banks
from sem2text.drs.arranging import renumber, scramble
from sem2text.drs.clause_writer import to_clauses
from sem2text.drs.reading import read_file, read_item
from sem2text.drs.tree import to_relative, to_tree
from sem2text.model_folder import assemble_model

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMAND = [sys.executable, "-m", "sem2text"]
FIRST, SECOND = (EXAMPLES / "sentences.clf").read_text().split("\n\n")
UNDECLARED = 'b1 REF x1\nb1 cat "n.01" x1\nb1 Agent e1 x1'


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A folder with a sample corpus, `counting`, `bare` (a generator) and `whole` (both)."""
    folder = tmp_path_factory.mktemp("trained")
    drs_sample.write_sample(folder / "sample")
    files = {split: folder / f"sample/{split}.txt" for split in ("train", "dev", "test")}
    parts = {split: [{"path": str(file), "texts": f"{file}.raw"}] for split, file in files.items()}
    meaning_banks.write_examples(parts, folder)
    counting.train(folder / "train.parquet", folder / "counting")
    ordered, trees, relative = (folder / name for name in ("ordered", "trees", "relative"))
    stages.keep_or_shuffle(folder / "train.parquet", ordered, "stored")
    stages.write_trees(ordered, trees)
    stages.write_relative(trees, relative)
    generator_training.train(
        tables=[relative],
        dev=relative,
        folder=folder / "bare",
        resume=folder / "resume",
        preparation={},
        model={"encoder": "Seq", "embedding_width": 16, "width": 32, "layers": 1, "dropout": 0},
        training={"steps": 30, "batch_size": 8, "shards": 1, "warmup_steps": 3, "evaluations": 0},
        threads=1,
    )
    assemble_model(folder / "bare", folder / "whole", folder / "counting")
    return folder


@pytest.fixture
def run(capsys):
    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, printed.out.splitlines(), printed.err

    return run


@pytest.fixture
def one_bad(tmp_path):
    path = tmp_path / "in.clf"
    path.write_text(f"{FIRST}\n\n{UNDECLARED}\n\n{SECOND}")
    return path


def test_the_papers_discourse_as_a_tree(run):
    (tree,), (relative,) = (
        run("convert", EXAMPLES / "discourse.clf", "--to", to)[1] for to in ("tree", "relative")
    )
    assert tree.startswith('SDRS( b5 DRS( b1 Ref( b6 x1 ) Pred( b6 x1 "male.n.02" )')
    assert relative.startswith('SDRS( DRS( Ref( O X ) Pred( O0 X0 "male.n.02" )')
    assert relative.endswith("Patient( B0 E0 X-2 ) Theme( B0 E0 E-1 ) ) ) ) CONTRAST( k0 k1 ) )")


def test_the_manual_shows_what_convert_prints(run, tmp_path):
    manual = (EXAMPLES.parent / "docs/usage.md").read_text()
    (tmp_path / "cat.clf").write_text(re.search(r"tree <<'END'\n(.*?)END", manual, re.DOTALL)[1])
    for to in ("tree", "relative"):
        status, (line,), _ = run("convert", tmp_path / "cat.clf", "--to", to)
        assert (status, f"{line}\n" in manual) == (0, True)


@pytest.mark.parametrize(
    ("name", "format_name", "words"),
    [
        ("sentences.clf", "clauses", ["window", "telescope"]),
        ("sentences.sbn", "SBN", ["bridge", "kettle"]),
        ("document.xml", "gmb-xml", ["ferry"]),
    ],
)
def test_every_example_converts_with_or_without_its_format(run, name, format_name, words):
    arguments = ("convert", EXAMPLES / name, "--to", "tree")
    status, lines, messages = run(*arguments)
    assert (status, messages) == (0, "")
    assert all(word in line for word, line in zip(words, lines, strict=True))
    assert run(*arguments, "--format", format_name)[1] == lines


@pytest.mark.parametrize(
    "arguments",
    [
        ["convert", "--to", "relative"],
        ["order", "--to", "tree", "--model", "counting"],
        ["generate", "--model", "whole"],
    ],
)
def test_a_bad_item_keeps_its_line(run, trained, one_bad, monkeypatch, arguments):
    monkeypatch.chdir(trained)
    first, second = run(*arguments, EXAMPLES / "sentences.clf")[1]
    status, lines, messages = run(*arguments, one_bad)
    assert (status, lines) == (1, [first, "", second])
    assert all([first, second])
    assert f"{one_bad}, item 2 (line 15): undeclared referent" in messages


def test_ordered_clauses_read_back_in_their_new_order(run, trained, one_bad, tmp_path):
    arguments = ("order", one_bad, "--model", trained / "counting")
    status, lines, _ = run(*arguments)
    blocks = "\n".join(lines).split("\n\n")
    assert (status, len(blocks)) == (1, 3)
    assert blocks[1].startswith(f"% failed: {one_bad}, item 2")
    (tmp_path / "ordered.clf").write_text("\n".join(lines))
    expected = run(*arguments, "--to", "RELATIVE")[1]
    status, lines, messages = run("convert", tmp_path / "ordered.clf", "--to", "relative")
    assert (status, lines, "an earlier command failed" in messages) == (1, expected, True)
    assert expected[::2] != run("convert", EXAMPLES / "sentences.clf", "--to", "relative")[1]


def test_a_generators_folder_offers_its_ordering_model(run, trained):
    arguments = ("order", EXAMPLES / "sentences.clf", "--model")
    assert run(*arguments, trained / "whole") == run(*arguments, trained / "counting")


@pytest.mark.parametrize("name", ["whole", "bare"])
def test_the_stored_order_and_names_do_not_matter(trained, name):
    model = sem2text.load(trained / name)
    stored = [item.drs for item in read_file(trained / "sample/dev.txt")][:12]
    expected = model.generate(stored, beam=2)
    assert len({result.score for result in expected}) > 6
    scrambled = [to_clauses(scramble(drs, "1")[0]) for drs in stored]
    assert model.generate(scrambled, beam=2) == expected


def test_the_ordering_model_decides_what_the_generator_reads(trained):
    ordered = [result.drs for result in sem2text.load_orderer(trained / "counting").order([SECOND])]
    without_orderer = generator.load(trained / "bare")
    tree = to_relative(to_tree(renumber(*ordered)))
    [[expected, *_]] = without_orderer.decode(without_orderer.sources([tree]), Search())
    (whole,), (bare,) = (sem2text.load(trained / m).generate([SECOND]) for m in ("whole", "bare"))
    assert whole.score == round(expected.score, 3) != bare.score


def test_alternatives_and_json(run, trained, one_bad):
    arguments = ("generate", one_bad, "--model", trained / "whole", "--nbest", 3)
    good, bad, _ = map(json.loads, run(*arguments, "--json")[1])
    assert (good["error"], bad["text"], bad.keys()) == (None, "", good.keys())
    assert "window" in " ".join(good["unknown"])
    assert run(*arguments)[1][0].split("\t") == [entry["text"] for entry in good["nbest"]]
    assert len(good["nbest"]) == 3


def test_ordering_from_python(trained):
    orderer = sem2text.load_orderer(trained / "counting")
    drs = read_item(FIRST, "first").drs
    of_text, bad, of_object = orderer.order([FIRST, UNDECLARED, drs])
    assert of_text == of_object == next(orderer.order_file(EXAMPLES / "sentences.clf"))
    assert sorted(of_text.drs.boxes["b1"].conditions) == sorted(drs.boxes["b1"].conditions)
    assert str(of_text) == to_clauses(of_text.drs)
    assert (bad.drs, str(bad), bad.error[:18]) == (None, "", "item 2: undeclared")
    for lone in (FIRST, drs):
        with pytest.raises(TypeError, match="list of items"):
            orderer.order(lone)
        with pytest.raises(TypeError, match="list of items"):
            sem2text.load(trained / "whole").generate(lone)
    with pytest.raises(ValueError, match="beam must be from 1 to 100"):
        orderer.order([FIRST], beam=0)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("generate sentences.clf --model mrs-en", "holds DRSs, but mrs-en"),
        ("generate document.xml --model mrs-en", "leave out --model to use drs-en"),
        ("generate sentences.mrs --model whole", "holds MRS, DMRS or EDS, but whole"),
        ("generate sentences.clf --model counting", "use it with `sem2text order`"),
        ("generate sentences.clf --model whole --format sbn", "looks like clauses, not sbn"),
        ("generate sentences.clf --model whole --device abacus", "cannot use the device"),
        ("order sentences.clf --model counting --device abacus", "cannot use the device"),
        ("order sentences.clf --model bare", "holds no ordering model"),
        ("order sentences.clf --model mrs-en", "holds no ordering model"),
        ("order sentences.clf --model .", "not a complete model folder"),
        ("order sentence.eds --model counting", "`sem2text order` reads DRSs only"),
        ("convert sentence.dmrs --to tree", "--to tree reads DRSs only"),
        ("convert absent.clf --to tree", "absent.clf"),
    ],
)
def test_what_stops_a_command_gets_one_message(run, trained, monkeypatch, command, message):
    monkeypatch.chdir(trained)
    name, file, *options = command.split()
    status, lines, messages = run(name, EXAMPLES / file, *options)
    assert (status, lines, messages.count("\n")) == (1, [], 1)
    assert message in messages


def test_a_gmb_release_is_known_to_hold_drss(run, tmp_path):
    with zipfile.ZipFile(tmp_path / "release.zip", "w") as archive:
        archive.write(EXAMPLES / "document.xml", "gmb-2.2.0/data/p00/d0001/en.drs.xml")
        archive.extractall(tmp_path)
    expected = run("convert", EXAMPLES / "document.xml", "--to", "tree")
    for release in (tmp_path / "release.zip", tmp_path / "gmb-2.2.0"):
        assert run("convert", release, "--to", "tree") == expected
        assert "holds DRSs, but mrs-en" in run("generate", release, "--model", "mrs-en")[2]


def test_a_pipe_is_answered_while_it_is_still_open(run, trained):
    model = ("--model", str(trained / "whole"))
    expected = run("generate", EXAMPLES / "sentences.clf", *model)[1]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "generate", "-", *model], text=True, **pipes) as process:
        for item, text in zip((FIRST, SECOND), expected, strict=True):
            print(item, end="\n\n", file=process.stdin, flush=True)
            assert process.stdout.readline() == text + "\n"
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [(["convert", "--to", "tree"], 2), (["generate", "--model", "mrs-en"], 0)],
)
def test_converting_and_refusing_do_not_wait_for_torch(arguments, lines):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments, "-"]
    done = subprocess.run(
        command, input=f"{FIRST}\n\n{SECOND}", capture_output=True, text=True, check=False
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "sem2text.drs.reading.clauses" in imported
    assert imported.isdisjoint({"torch", "pyarrow"})
    assert done.stdout.count("\n") == lines
    assert ("standard input holds DRSs" in done.stderr) == (not lines)
