"""What every rule runs: `python -m sem2text.pipeline.job CALL CONTEXT`, both in JSON.

CALL names a function and holds the arguments that decide its result. CONTEXT holds the others:
paths, threads and the mirror. Snakemake reruns a job when CALL changes, but not when CONTEXT does.
"""

import json
import signal
import sys
from importlib import import_module
from typing import Any

from sem2text.errors import Sem2TextError
from sem2text.pipeline.artifacts import describe_damage, input_artifacts
from sem2text.pipeline.conda import load_own_libstdcxx
from sem2text.pipeline.lifeline import follow_lifeline, tie_forks
from sem2text.pipeline.training_note import is_trained


def run_job(call_json: str, context_json: str) -> int:
    call = json.loads(call_json)
    arguments = call["settings"] | json.loads(context_json)
    try:
        _run(call, arguments)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Exception as error:
        damage = None if isinstance(error, Sem2TextError) else describe_damage(arguments)
        if not damage and not isinstance(error, Sem2TextError | OSError):
            raise
        print(f"sem2text: {damage or error}", file=sys.stderr)
        return 1
    return 0


def _run(call: dict[str, Any], arguments: dict[str, Any]) -> None:
    inputs = (file for _, file in input_artifacts(arguments))
    if "resume" in arguments and is_trained(arguments["folder"], call, inputs):
        print(f"{arguments['folder']}: an earlier attempt finished it", file=sys.stderr)
    else:
        module, _, function = call["function"].rpartition(".")
        getattr(import_module(module), function)(**arguments)


if __name__ == "__main__":
    load_own_libstdcxx()
    follow_lifeline()
    tie_forks()
    sys.exit(run_job(*sys.argv[1:]))
