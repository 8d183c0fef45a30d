"""`sem2text generate`"""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from sem2text.chunks import in_chunks, marking_pauses
from sem2text.commands.running import importing_torch, report, started
from sem2text.drs import reading as drs_reading
from sem2text.errors import InputError
from sem2text.formalisms import formalism_in
from sem2text.generation import Generation
from sem2text.io import input_name
from sem2text.model_folder import DEFAULT_MODELS, find_generator
from sem2text.mrs import reading as mrs_reading
from sem2text.text_model import Located

_NAMES = {"mrs": "MRS, DMRS or EDS", "drs": "DRSs"}


def run(options: Namespace) -> int:
    folder, items = open_input(options)
    with importing_torch():
        from sem2text.api import load

    model = load(folder, device=options.device)
    failed = False
    for chunk in in_chunks(marking_pauses(items), model.chunk_items, model.chunk_places):
        for result in model.generate_items(chunk, beam=options.beam, nbest=options.nbest):
            failed |= result.error is not None
            _print(result, as_json=options.json)
        sys.stdout.flush()
    return int(failed)


def open_input(options: Namespace) -> tuple[Path, Iterator[Located]]:
    """The model's folder and the items. Without `--model`, the input picks the shipped model."""
    named = None if options.model is None else find_generator(options.model)
    found = formalism_in(options.file, options.format)
    held = found.name if found else None
    folder, wanted = named or find_generator(DEFAULT_MODELS[held or "mrs"])
    if held and held != wanted:
        raise InputError(
            f"{input_name(options.file)} holds {_NAMES[held]}, but {options.model} generates from "
            f"{_NAMES[wanted]}: leave out --model to use {DEFAULT_MODELS[held]}"
        )
    read_file = drs_reading.read_file if wanted == "drs" else mrs_reading.read_file
    items: Iterator[Located] = read_file(options.file, options.format)
    return folder, started(items)


def _print(result: Generation, *, as_json: bool) -> None:
    report(result.error, result.warnings)
    if as_json:
        print(json.dumps(result.to_json(), ensure_ascii=False))
    else:
        print("\t".join(alternative.text for alternative in result.nbest))
