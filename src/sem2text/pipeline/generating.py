"""The jobs that run a trained generator of any system over a split."""

from collections.abc import Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name

from sem2text.devices import start_job
from sem2text.errors import Sem2TextError
from sem2text.formalisms import FORMALISMS, Formalism, Row
from sem2text.generation import DEFAULT_BEAM, Generation, Generator, SearchSettings
from sem2text.hardware import keep_freed_memory
from sem2text.io import StrPath
from sem2text.training.evaluation import write_generated
from sem2text.workers import Workers


def generate_split(
    load: str,
    formalism: str,
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: SearchSettings,
    threads: int,
    device: str = "cpu",
) -> None:
    """Write a row of outputs for every example. `load` names the system's loader."""
    keep_freed_memory()
    generator: Generator = resolve_name(load)(Path(model), start_job(threads, device))
    family = FORMALISMS[formalism]

    workers = Workers(threads if generator.is_single_core else 1)
    work = partial(_from_rows, generator, family, view)

    def generate(rows: list[Row]) -> list[Generation]:
        return list(chain.from_iterable(workers.map(work, search, [rows], _stop)))

    write_generated(examples, output, family, generate, tracks_nodes=generator.tracks_nodes)


def _from_rows(
    generator: Generator, family: Formalism, view: str, rows: list[Row], search: SearchSettings
) -> list[Generation]:
    return generator.generate([family.from_row(row, view) for row in rows], search)


def _stop(_row: Row, cause: str) -> None:
    raise Sem2TextError(f"a share of the split has no outputs: {cause}")


def score_minimal_pairs(
    load: str,
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    labels: Mapping[str, str],
    threads: int,
    device: str = "cpu",
) -> None:
    """Judge the texts that `sem2text generate` would give for the split's minimal pairs."""
    from sem2text.scoring.minimal_pairs import judge_pairs, write_accuracies

    generator: Generator = resolve_name(load)(Path(model), start_job(threads, device))
    verdicts = judge_pairs(partial(generator.generate, search={"beam": DEFAULT_BEAM}), examples)
    write_accuracies(verdicts, model, output, labels)
