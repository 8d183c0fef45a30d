"""`sem2text generate`"""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from sem2text.chunks import in_chunks, marking_pauses
from sem2text.commands.running import importing_torch, report, started
from sem2text.drs import reading as drs_reading
from sem2text.errors import InputError
from sem2text.files import input_name
from sem2text.generators.generation import Generation
from sem2text.mrs import reading as mrs_reading
from sem2text.pairing import find_generator
from sem2text.representation import Representation, representation_of
from sem2text.shipped import DEFAULT_MODEL
from sem2text.text_model import Located

# By what the model reads.
_MISMATCHES = {
    "mrs": "{file} holds DRSs, but {model} generates from MRS, DMRS and EDS. No DRS generator is "
    "shipped: train one with `sem2text run results/models/sibling --cores 2 --configfile "
    "workflow/configs/laptop.yaml`, and pass `--model results/models/sibling`",
    "drs": "{file} holds MRS, DMRS or EDS, but {model} generates from DRSs: "
    f"leave out --model to use {DEFAULT_MODEL}",
}


def run(options: Namespace) -> int:
    folder, representation = find_generator(options.model)
    items = started(_read(options, representation))
    with importing_torch():
        from sem2text.api import load

    model = load(folder, device=options.device)
    failed = False
    for chunk in in_chunks(marking_pauses(items), model.chunk_items):
        for result in model.generate_items(chunk, beam=options.beam, nbest=options.nbest):
            failed |= result.error is not None
            _print(result, as_json=options.json)
        sys.stdout.flush()
    return int(failed)


def _read(options: Namespace, wanted: Representation) -> Iterator[Located]:
    if representation_of(options.file, options.format) not in (None, wanted):
        message = _MISMATCHES[wanted]
        raise InputError(message.format(file=input_name(options.file), model=options.model))
    if wanted == "drs":
        return drs_reading.read_file(options.file, options.format)
    return mrs_reading.read_file(options.file, options.format)


def _print(result: Generation, *, as_json: bool) -> None:
    report(result.error, result.warnings)
    if as_json:
        print(json.dumps(result.to_json(), ensure_ascii=False))
    else:
        print("\t".join(alternative.text for alternative in result.nbest))
