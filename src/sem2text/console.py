"""How the commands behave towards a terminal, a pipe and a disk."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

_PROGRESS_DELAY_SECONDS = 2

_Result = TypeVar("_Result")


def run_filter(program: str, main: Callable[[], int]) -> int:
    """Run a command that writes UTF-8, and says in one line why it cannot.

    As other filters do, it ends quietly on Ctrl-C, and when its reader has had enough.
    """
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.argv[1:2] != ["run"]:  # processes share the work, and threads would only compete
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Without a stream, `print` would send messages to the output, and the output nowhere.
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", encoding="utf-8")
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", encoding="utf-8")
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        try:
            return main()
        finally:
            sys.stdout.flush()
    except OSError as error:
        if isinstance(error, BrokenPipeError) and hasattr(signal, "SIGPIPE"):
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            signal.raise_signal(signal.SIGPIPE)
        with suppress(OSError):
            name = error.filename or "the output cannot be written"
            print(f"{program}: {name}: {error.strerror or error}", file=sys.stderr, flush=True)
        os._exit(1)  # Python's own exit would try the output again, and wait for the input


def with_progress(chunks: Iterable[list[_Result]]) -> Iterator[list[_Result]]:
    """Count the items on standard error, if that is a terminal and the run takes a while."""
    if not sys.stderr.isatty() or (sys.stdin and sys.stdin.isatty() and "-" in sys.argv):
        yield from chunks
        return
    from tqdm import tqdm

    with tqdm(
        unit=" items", delay=_PROGRESS_DELAY_SECONDS, leave=False, mininterval=0, miniters=1
    ) as bar:
        for chunk in chunks:
            bar.clear()  # the chunk is printed meanwhile, perhaps to the same terminal
            yield chunk
            bar.update(len(chunk))
