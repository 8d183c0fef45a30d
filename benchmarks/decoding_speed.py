"""The realizer beside T5-small under CTranslate2 int8, on the same sentences in one run.

pip install -e '.[benchmark]'
python benchmarks/decoding_speed.py [results/examples/redwoods/test.parquet]
"""

import argparse
import random
from pathlib import Path

import pyarrow.parquet as pq
from delphin.codecs import simplemrs
from side_by_side import BEAM, Contest, parse_options, run_contest
from t5_baseline import to_lines

import sem2text
from sem2text.mrs.convert import to_graph
from sem2text.mrs.graph import Graph


def contest_on(examples: Path, options: argparse.Namespace) -> Contest:
    table = pq.read_table(examples, columns=["text", "mrs", "graph"]).drop_null()
    size = min(options.sentences, len(table))
    rows = table.take(random.Random(options.seed).sample(range(len(table)), size))
    strings = rows["mrs"].to_pylist()
    graphs = [Graph.from_json(graph) for graph in rows["graph"].to_pylist()]
    model = sem2text.load(options.model)
    return Contest(
        rows["text"].to_pylist(),
        ours={
            "graphs": lambda: model.generate_graphs(graphs, beam=BEAM),
            "simplemrs": lambda: model.generate(strings, beam=BEAM),
        },
        t5_lines={
            "graphs": lambda: to_lines(graphs),
            "simplemrs": lambda: to_lines([to_graph(simplemrs.decode(mrs)) for mrs in strings]),
        },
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
