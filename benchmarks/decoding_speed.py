"""The realizer beside T5-small under CTranslate2 int8, on the same sentences in one run.

pip install -e '.[benchmark]'
python benchmarks/decoding_speed.py [results/examples/redwoods/test.parquet]
"""

import argparse
import random
from pathlib import Path

import pyarrow.parquet as pq
from side_by_side import WARM_UP, Contest, parse_options, run_contest
from t5_baseline import to_lines

from sem2text.mrs.reading import read_item


def contest_on(examples: Path, options: argparse.Namespace) -> Contest:
    rows = pq.read_table(examples, columns=["text", "mrs"]).drop_null().to_pylist()
    random.Random(options.seed).shuffle(rows)
    timed = rows[WARM_UP:][: options.sentences]
    return Contest(
        [row["mrs"] for row in timed],
        [row["text"] for row in timed],
        [row["mrs"] for row in rows[:WARM_UP]],
        lambda strings: to_lines([read_item(mrs, "item", loose=True).graph for mrs in strings]),
        times_reading=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    test_split = "results/examples/redwoods/test.parquet"
    parser.add_argument("examples", type=Path, nargs="?", default=test_split, help="a split")
    options = parse_options(parser, "mrs-en", "results/published/decoding_speed.csv")
    if not options.examples.is_file():
        parser.error(
            f"{options.examples} is missing. To make the default one, run:"
            " snakemake examples --cores 2 --configfile workflow/configs/laptop.yaml"
        )
    run_contest(contest_on(options.examples, options), options)


if __name__ == "__main__":
    main()
