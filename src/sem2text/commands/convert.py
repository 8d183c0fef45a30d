"""`sem2text convert`"""

from argparse import Namespace

from sem2text.commands.running import read_drss, report
from sem2text.drs.relative import to_relative
from sem2text.drs.structure import DRS
from sem2text.drs.tree import to_tree
from sem2text.text_model import located


def run(options: Namespace) -> int:
    failed = False
    for item in read_drss(options):
        failed |= item.error is not None
        report(item.error and f"{item.where}: {item.error}", located(item, item.warnings))
        print(tree_line(item.drs, options.to), flush=True)
    return int(failed)


def tree_line(drs: DRS | None, notation: str) -> str:
    if drs is None:
        return ""
    tree = to_tree(drs)
    return " ".join(to_relative(tree) if notation == "relative" else tree)
