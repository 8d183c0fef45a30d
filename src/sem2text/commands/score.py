"""`sem2text score`"""

from argparse import Namespace

from sem2text.scoring.metrics import score_files


def run(options: Namespace) -> int:
    for metric, value, signature in score_files(options.outputs, options.references):
        print(f"{metric}\t{value:.2f}\t{signature}")
    return 0
