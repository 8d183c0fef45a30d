"""The `sem2text-ace` command, which takes the place of ACE's generator."""

import argparse
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from sem2text.console import run_filter
from sem2text.errors import InputError, ModelError, Sem2TextError
from sem2text.generation import MAX_BEAM, Generation

PROTOCOL = "0.9.34"  # PyDelphin chooses its flags by this
_FAILED = 255  # ACE's status

# ACE's options for a parser, or for a search that sem2text does not have.
_IGNORED = (
    *("-p", "-X", "-L", "-y", "-q", "-T", "-f", "--yy-rules", "--report-labels"),
    *("--disable-subsumption-test", "--disable-generalization"),
)
_IGNORED_VALUES = (
    *("-r", "--timeout", "--max-words", "--pcfg"),
    *("--max-chart-megabytes", "--max-unpack-megabytes"),
)
# Each with what it asks for, and the line that PyDelphin then needs after each text.
_NOT_GIVEN = {
    "--show-realization-trees": ("derivations", "DTREE = ()"),
    "--show-realization-mrses": ("MRSs of its texts", "MRS = [ ]"),
    "--show-probability": ("probabilities", None),
    "--rooted-derivations": ("derivations", None),
    "--udx": ("derivations", None),
    "--itsdb-forest": ("forests", None),
}
_STARTS_ITEM = re.compile(
    r"\s*+\[\s*+(?:<[^>]*+>\s*+)?(?:\"[^\"]*+\"\s*+)?(?:L?TOP|INDEX):", re.IGNORECASE
)
_GOES_ON = re.compile(r"[\s\[\]<>]|(?:L?TOP|INDEX|RELS|[HI]CONS):", re.IGNORECASE)
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def script() -> int:
    return run_filter("sem2text-ace", main)


def main(arguments: Sequence[str] | None = None) -> int:
    """Answer each MRS of the input. As for ACE, an MRS without a text is no failure of the run."""
    options = _parser().parse_args(arguments)
    try:
        if options.version:
            print(f"ACE version {PROTOCOL} (its generation protocol, spoken by sem2text)")
        elif options.locate:
            from sem2text.model_folder import DESCRIPTION, find_model

            print(find_model(options.locate).resolve() / DESCRIPTION)
        else:
            _serve(options)
    except Sem2TextError as error:
        print(f"sem2text-ace: {error}", file=sys.stderr)
        return _FAILED
    return 0


def _serve(options: argparse.Namespace) -> None:
    from sem2text.ace.protocol import APPLICATION, Answer, pairs
    from sem2text.api import load
    from sem2text.hardware import tune_for_generating

    if not options.generates:
        raise InputError("it only generates, and cannot parse or transfer: pass -e")
    model = load(_model_folder(options.model))
    tune_for_generating()
    asked = [_NOT_GIVEN[flag] for flag in _NOT_GIVEN if vars(options)[flag]]
    if lacking := ", ".join(dict.fromkeys(name for name, _ in asked)):
        print(f"NOTE: sem2text has no grammar, and gives no {lacking}", file=sys.stderr)
    has_notes = options.tsdb_notes or options.tsdb_stdout
    if has_notes:
        run = {"application": APPLICATION, "platform": APPLICATION, "grammar": options.model}
        print(f"NOTE: tsdb run: {pairs(run)}", flush=True)
    nbest = min(options.n, MAX_BEAM) if options.n > 0 else MAX_BEAM

    def generate(mrs: str) -> Generation:
        return model.generate([mrs], nbest=nbest)[0]

    count = generated = 0
    for mrs in _items(options.file):
        answer = Answer(generate, mrs)
        for message in (messages := answer.messages()):
            print(message, file=sys.stderr)
        plain = answer.in_plain_mode([line for _, line in asked if line], has_note=has_notes)
        lines = [answer.in_tsdb_mode()] if options.tsdb_stdout else list(plain)
        # PyDelphin always asks for notes, and looks for messages among them.
        print("\n".join([*messages * options.tsdb_notes, *lines, ""]), flush=True)
        count, generated = count + 1, generated + bool(answer.results)
    print(f"NOTE: generated {generated} / {count} sentences", file=sys.stderr)


def _model_folder(name: str) -> Path:
    """`delphin process` insists on a file, so a folder's model.json stands for the folder."""
    from sem2text.model_folder import DESCRIPTION, find_generator

    folder, formalism = find_generator(
        Path(name).parent if Path(name).name == DESCRIPTION else name
    )
    if formalism != "mrs":
        raise ModelError(f"{name} generates from DRSs, and ACE's protocol has only MRSs")
    return folder


def _items(path: str) -> Iterator[str]:
    """Each line is an item. An indented MRS is one too, if its next line is already there."""
    from sem2text.chunks import marking_pauses
    from sem2text.io import naming_errors, open_input, read_chunks, split_lines
    from sem2text.reading import MAX_CHARACTERS

    def lines() -> Iterator[str]:
        with naming_errors(path), open_input(path) as file:
            yield from split_lines(read_chunks(file), MAX_CHARACTERS + 1)

    held: list[str] = []
    depth = size = 0
    for line in marking_pauses(lines()):
        if held and (line is None or _STARTS_ITEM.match(line) or not _GOES_ON.match(line)):
            yield "".join(held)
            held, depth, size = [], 0, 0
        if line is None:
            continue
        bare = _STRING.sub("", line)
        depth, size = depth + bare.count("[") - bare.count("]"), size + len(line)
        held.append(line)
        if depth <= 0 or size > MAX_CHARACTERS or not line.strip():
            yield "".join(held).strip()
            held, depth, size = [], 0, 0
    if held:
        yield "".join(held)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_FAILED, f"{self.prog}: {message}\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="sem2text-ace",
        description="Generate from MRSs as `ace -e` does, for PyDelphin and other clients of ACE. "
        "ACE's other options are taken and ignored. There are no derivations, trees or MRSs.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="an MRS on each line; default: stdin")
    add(
        "-g",
        dest="model",
        default="mrs-en",
        help="a model's name, folder or model.json; default: %(default)s",
    )
    add("-e", dest="generates", action="store_true", help="generate, which is all that it does")
    add("-n", type=int, default=1, help="up to N texts for each MRS; default: %(default)s")
    add("-1", dest="n", action="store_const", const=1, help="the same as -n 1")
    add("-V", dest="version", action="store_true", help="show the version of the protocol")
    add("--tsdb-notes", action="store_true", help="end each answer with a note")
    add("--tsdb-stdout", action="store_true", help="answer in [incr tsdb()]'s S-expressions")
    add("--locate", metavar="NAME", help="print a model's file, for `delphin process -g`")
    for flag in (*_IGNORED, *_NOT_GIVEN.keys() - {"--udx"}):
        add(flag, dest=flag, action="store_true", help=argparse.SUPPRESS)
    for flag in _IGNORED_VALUES:
        add(flag, dest=flag, help=argparse.SUPPRESS)
    for flag in ("--udx", "--ubertagging"):
        add(flag, dest=flag, nargs="?", const=True, help=argparse.SUPPRESS)
    return parser
