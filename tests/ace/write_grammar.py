"""Write a grammar for stand_in.py, and a file of the sentences that it can parse.

python tests/ace/write_grammar.py grammar.jsonl --sample 200 --sentences raw.txt
python tests/ace/write_grammar.py grammar.jsonl --profiles results/corpora/sample/sample-test
"""

import argparse
import json
from pathlib import Path

from sem2text.data.mrs_sample import sample_items
from sem2text.io import write_text
from sem2text.lang.markup import clean
from sem2text.mrs.profiles import read_profile


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("grammar", type=Path)
    parser.add_argument("--profiles", type=Path, nargs="+", default=[], help="folders to replay")
    parser.add_argument("--sample", type=int, default=0, help="how many synthetic sentences")
    parser.add_argument(
        "--seed", type=int, default=3, help="0, 1 and 2 give the sample's train, dev and test"
    )
    parser.add_argument("--sentences", type=Path, help="a file to write them to, one on each line")
    options = parser.parse_args()
    pairs = sample_items(options.sample, options.seed)
    for folder in options.profiles:
        # An item with markup is left out: its spans do not fit the text that a parser is sent.
        items = read_profile(folder)
        pairs += [(i.text, i.mrs) for i in items if i.mrs and clean(i.text).text == i.text]
    entries = (json.dumps({"text": text, "mrs": mrs}) for text, mrs in pairs)
    write_text(options.grammar, "".join(f"{entry}\n" for entry in entries))
    if options.sentences:
        write_text(options.sentences, "".join(f"{text}\n" for text, _ in pairs))


if __name__ == "__main__":
    main()
