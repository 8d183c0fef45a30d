"""What every rule runs: `python -m sem2text.pipeline.job CALL CONTEXT`, both in JSON.

CALL names a function and holds the arguments that decide its result. CONTEXT holds the others:
paths, threads and the mirror. Snakemake reruns a job when CALL changes, but not when CONTEXT does.
"""

import json
import pkgutil
import signal
import sys

from sem2text.errors import Sem2TextError


def run_job(call_json: str, context_json: str) -> int:
    call = json.loads(call_json)
    function = pkgutil.resolve_name(call["function"])
    try:
        function(**call["settings"], **json.loads(context_json))
    except (Sem2TextError, OSError) as error:
        print(f"sem2text: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


if __name__ == "__main__":
    sys.exit(run_job(*sys.argv[1:]))
