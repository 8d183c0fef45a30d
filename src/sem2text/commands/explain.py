"""`sem2text explain`"""

from argparse import Namespace

from sem2text.commands.generate import open_input
from sem2text.commands.running import importing_torch, report
from sem2text.explain.page import check_output, gathered, write_page


def run(options: Namespace) -> int:
    check_output(options.file, options.output)
    folder, stream = open_input(options)
    items, stop = gathered(stream, options.file)
    with importing_torch():
        from sem2text.api import load

    model = load(folder, device=options.device)
    results = list(model.generate_items(items, beam=options.beam, nbest=options.nbest))
    for result in results:
        report(result.error, result.warnings)
    write_page(options.file, options.output, items, results, stop)
    return int(any(result.error for result in results))
