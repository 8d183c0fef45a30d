"""A DRS generator beside T5-small under CTranslate2 int8, on the same sentences in one run.

pip install -e '.[benchmark]'
python benchmarks/drs_speed.py [results/corpora/pmb-4.0.0-sbn]

T5 reads each line of SBN as it stands, so it has nothing to parse.
"""

import argparse
import random
from pathlib import Path

from side_by_side import WARM_UP, Contest, parse_options, run_contest

from sem2text.io import read_lines

SBN, TEXTS, OTHERS = "dev.0", "dev.1", "train.0"


def contest_on(corpus: Path, options: argparse.Namespace) -> Contest:
    items = list(zip(read_lines(corpus / SBN), read_lines(corpus / TEXTS), strict=True))
    sample = random.Random(options.seed).sample(items, min(options.sentences, len(items)))
    lines, texts = map(list, zip(*sample, strict=True))
    return Contest(lines, texts, read_lines(corpus / OTHERS)[:WARM_UP], list)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    pmb = "results/corpora/pmb-4.0.0-sbn"
    parser.add_argument("corpus", type=Path, nargs="?", default=pmb, help=f"has {SBN} and {TEXTS}")
    options = parse_options(parser, "drs-en", "results/published/drs_speed.csv")
    if not all((options.corpus / name).is_file() for name in (SBN, TEXTS, OTHERS)):
        parser.error(
            f"{options.corpus} lacks {SBN}, {TEXTS} or {OTHERS}. To fetch the default one, run:"
            " snakemake download --cores 2 --configfile workflow/configs/laptop.yaml"
        )
    run_contest(contest_on(options.corpus, options), options)


if __name__ == "__main__":
    main()
