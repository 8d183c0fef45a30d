"""The `sem2text` command. Each subcommand imports what it needs, so `--help` answers at once."""

import argparse
import sys
from collections.abc import Sequence

from sem2text.console import run_filter
from sem2text.errors import Sem2TextError
from sem2text.explain import DEFAULT_NBEST
from sem2text.formalisms import DRSS, MRSS
from sem2text.generation import DEFAULT_BEAM, DEFAULT_ORDERING_BEAM, MAX_BEAM
from sem2text.model_folder import DEFAULT_ORDERER

_TREES = ("tree", "relative")
_METRICS = ("bleu", "chrf", "exact_match", "meteor", "rouge_l")


def main(arguments: Sequence[str] | None = None) -> int:
    """Return 0, or 1 if an item or the whole command failed. Misuse exits with 2."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if arguments[:1] == ["run"] and arguments[1:] not in (["-h"], ["--help"]):
            from sem2text.pipeline.launch import run_workflow

            return run_workflow(arguments[1:])
        options = _parse(arguments)
        from sem2text import commands

        status: int = getattr(commands, options.command)(options)
    except Sem2TextError as error:
        print(f"sem2text: {error}", file=sys.stderr)
        return 1
    return status


def script() -> int:
    return run_filter("sem2text", main)


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    if "files" in options and not any(name.startswith("-") and name != "-" for name in rest):
        options.files = [*(options.files or ()), *rest]  # those that follow an option
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if "rerank" in options and not options.files:
        # In `--rerank FILE`, the option has taken the only name. After `=`, it is the option's own.
        if not (isinstance(options.rerank, str) and options.rerank in arguments):
            parser.error("the following arguments are required: FILE")
        options.files, options.rerank = [options.rerank], True
    return options


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sem2text", description="Generate English from MRS, DMRS, EDS and DRS."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    generate = commands.add_parser(
        "generate",
        help="turn graphs or DRSs into text",
        description="Print one line for each item. An item that fails gives an empty line, a "
        "message on standard error, and exit status 1.",
    )
    _add_generator(generate)
    generate.add_argument(
        "--nbest", type=_count, default=1, metavar="N", help="up to N texts, with tabs between"
    )
    generate.add_argument(
        "--json", action="store_true", help="print objects with id, file, text, alignment and flags"
    )
    generate.add_argument(
        "--jobs",
        type=_positive,
        metavar="N",
        help="processes for a large input; default: one a core",
    )

    explain = commands.add_parser(
        "explain",
        help="draw graphs or DRSs beside their text, on one HTML page",
        description="Write a self-contained page that links each word to its node. An item that "
        "fails is shown with its error, and gives a message on standard error and exit status 1.",
    )
    explain.add_argument("-o", "--output", required=True, metavar="PAGE", help="the file to write")
    _add_generator(explain)
    explain.add_argument(
        "--nbest",
        type=_count,
        default=DEFAULT_NBEST,
        metavar="N",
        help="list up to N texts for each item; default: %(default)s",
    )

    convert = commands.add_parser(
        "convert",
        help="write graphs as PENMAN or linearized, and DRSs as trees",
        description="Print one line for each item. An item that fails gives an empty line, a "
        "message on standard error, and exit status 1.",
    )
    _add_input(convert, MRSS.formats + DRSS.formats)
    convert.add_argument(
        "--to",
        type=str.lower,
        required=True,
        choices=("penman", "linear", *_TREES),
        help="for MRS, DMRS and EDS: penman, or the linearization of Hajdik et al.; "
        "for DRSs, in their stored order: a tree with named or with relative variables",
    )

    order = commands.add_parser(
        "order",
        help="put the conditions of DRSs in the learned order",
        description="Print each DRS as clauses and a blank line, or as a tree on one line. An item "
        "that fails gives a comment or an empty line, a message, and exit status 1.",
    )
    _add_input(order, DRSS.formats)
    _add_model(order, DEFAULT_ORDERER, DEFAULT_ORDERING_BEAM)
    order.add_argument(
        "--to",
        type=str.lower,
        default="clauses",
        choices=("clauses", *_TREES),
        help="default: %(default)s",
    )

    score = commands.add_parser(
        "score",
        help="compare outputs with references",
        description="Print each metric with its signature.",
    )
    outputs = "one line for each item, - for stdin, or a profile that a generator filled"
    score.add_argument("outputs", metavar="OUTPUTS", help=outputs)
    references = (
        "as many lines, or an input that has its sentences, such as a profile or a PMB file"
    )
    score.add_argument("references", metavar="REFERENCES", help=references)
    score.add_argument(
        "--metrics",
        type=_metrics,
        default=_METRICS[:3],
        metavar="M,M",
        help=f"all, or some of {', '.join(_METRICS)}; default: the first three. "
        "The others need the extra `metrics`",
    )

    commands.add_parser(
        "run",
        help="run the pipeline",
        usage="sem2text run [TARGET] [--cores N] [--configfile FILE] [other Snakemake options]",
        description="Run the pipeline under Snakemake, writing to results/ in the current folder. "
        "The default is a synthetic sample; --configfile workflow/configs/laptop.yaml rebuilds "
        "the shipped models and the published scores. Targets: download, examples, fetch_ace, "
        "sentences, silver, prepare, order, tree, relative, train, generate, score, error_sheet, "
        "report, publish.",
    )
    return parser


def _add_input(
    command: argparse.ArgumentParser, formats: Sequence[str], *, required: bool = True
) -> None:
    kinds = "a file, which may be .gz; a pipe, or - for stdin; a profile, a release or any folder"
    file = command.add_argument("files", nargs="+", metavar="FILE", help=kinds)
    file.required = required  # unlike `nargs`, this leaves the usage line as it is
    command.add_argument(
        "--format",
        type=str.lower,
        choices=formats,
        metavar="F",
        help=f"recognised if left out; one of {', '.join(formats)}",
    )


def _add_model(command: argparse.ArgumentParser, model: str | None, beam: int | None) -> None:
    default = "default: %(default)s"
    by_input = f"default: {MRSS.default_model} for MRS, DMRS and EDS, {DRSS.default_model} for DRSs"
    command.add_argument(
        "--model", default=model, metavar="NAME|FOLDER", help=default if model else by_input
    )
    by_model = f"default: the model's own, or else {DEFAULT_BEAM}"
    command.add_argument(
        "--beam", type=_count, default=beam, metavar="N", help=default if beam else by_model
    )
    command.add_argument("--device", default="cpu", metavar="D", help="cpu (default), cuda or auto")


def _add_generator(command: argparse.ArgumentParser) -> None:
    _add_input(command, MRSS.formats + DRSS.formats, required=False)  # `_parse` requires it
    _add_model(command, None, None)
    command.add_argument(
        "--rerank",
        nargs="?",
        const=True,
        default=False,
        metavar="LM",
        help="choose among a realizer's best texts with a language model, from Hugging Face or a "
        "folder; default: the one it was tuned with, or else SmolLM2-135M",
    )
    command.add_argument("--strict", action="store_true", help="fail any item that gets a warning")
    command.add_argument("--question", action="store_true", help="say each DRS as a question")


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_BEAM):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {MAX_BEAM}")
    return int(text)


def _positive(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _metrics(text: str) -> Sequence[str]:
    names = text.lower().replace("-", "_").replace(",", " ").split()
    if names == ["all"]:
        return _METRICS
    if not names or set(names) - set(_METRICS):
        raise argparse.ArgumentTypeError(f"{text!r}: choose all, or from {', '.join(_METRICS)}")
    return names


class _Version(argparse.Action):
    """Looking the version up takes longer than all the rest of `--help`."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("sem2text", version("sem2text"))
        parser.exit()
