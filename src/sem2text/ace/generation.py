"""The baseline: the grammar's own generator."""

from contextlib import closing
from typing import Any

from sem2text.ace.client import GENERATE, GuardedAce
from sem2text.ace.install import is_stand_in
from sem2text.ace.settings import Ace
from sem2text.formalisms import MRSS
from sem2text.generation import Generation
from sem2text.hardware import describe_hardware
from sem2text.io import StrPath, atomic
from sem2text.lang.markup import clean
from sem2text.model_folder import write_record
from sem2text.training.evaluation import write_generated


def generate_split(
    examples: StrPath, output: StrPath, executable: StrPath, grammar: StrPath, ace: dict[str, Any]
) -> None:
    """Write ACE's first realization of each scrambled MRS, or the cause of there being none."""
    with closing(GuardedAce(GENERATE, executable, grammar, Ace(**ace))) as generator:
        write_generated(
            examples, output, MRSS, lambda rows: [_realize(generator, row["mrs"]) for row in rows]
        )


def describe(folder: StrPath, executable: StrPath, grammar: StrPath) -> None:
    """Write what scoring and publishing read in a model's folder, once ACE is seen to work."""
    with closing(GuardedAce(GENERATE, executable, grammar, Ace())) as generator:
        record = {
            "train_minutes": 0,
            "hardware": describe_hardware(),
            "ace": generator.version.line,
            "grammar": generator.grammar_name,
            "stand_in": is_stand_in(generator.version.line),
        }
    with atomic(folder) as draft:
        write_record(draft, record)


def _realize(generator: GuardedAce, mrs: str) -> Generation:
    text, error = generator.ask(mrs)
    # The grammar writes curly quotes, and the references have straight ones.
    return Generation(clean(text or "").text, error=error)
