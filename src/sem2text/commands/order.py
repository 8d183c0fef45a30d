"""`sem2text order`"""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from sem2text.chunks import CHUNK_DRSS, in_chunks, marking_pauses
from sem2text.commands.convert import tree_line
from sem2text.commands.running import importing_torch, read_drss, report
from sem2text.model_folder import find_orderer

if TYPE_CHECKING:
    from sem2text.drs_models import Ordered


def run(options: Namespace) -> int:
    folder = find_orderer(options.model)
    items = read_drss(options)
    with importing_torch():
        from sem2text.api import load_orderer

    model = load_orderer(folder, device=options.device)
    failed = False
    for chunk in in_chunks(marking_pauses(items), CHUNK_DRSS):
        for result in model.order_items(chunk, beam=options.beam):
            failed |= result.error is not None
            report(result.error, result.warnings)
            print(_block(result) if options.to == "clauses" else tree_line(result.drs, options.to))
        sys.stdout.flush()
    return int(failed)


def _block(result: "Ordered") -> str:
    """The blank line comes at once, so that a command further down the pipe need not wait."""
    if result.error:
        return f"% failed: {' '.join(result.error.split())}\n"
    return f"{result}\n"
