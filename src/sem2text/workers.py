"""Chunks of items worked on by several processes, with the results in order.

The processes are plain children that read pickles from this one. Unlike those of `multiprocessing`,
they need no guard in the caller's script, inherit no threads, and end when this process does.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue
from typing import IO, Any, cast

from sem2text.errors import InputError, Sem2TextError
from sem2text.hardware import tune_for_generating

LEAST_SHARE = 100  # items; for fewer, starting a process costs more than it saves
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_ATTEMPTS = 2  # a process may die for reasons of its own
_START = "from sem2text.workers import serve; serve()"

Work = Callable[[list[Any], Any], list[Any]]  # from items and options to a result for each item
Lost = Callable[[Any, str], Any]  # from an item and a cause to its result


def available_cores() -> int:
    """The cores that this process may use, or as many as OMP_NUM_THREADS asks for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return (int(asked) if asked.isdecimal() else cores) or 1


class Workers:
    """Up to `count` processes, each started when it is first needed and then kept."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._owner = os.getpid()
        self._idle: LifoQueue[_Process] = LifoQueue()
        for _ in range(count):
            self._idle.put(_Process())

    def __reduce__(self) -> tuple[Any, ...]:
        return Workers, (self.count,)

    def map(
        self, work: Work, options: Any, chunks: Iterable[list[Any]], lost: Lost
    ) -> Iterator[list[Any]]:
        """Yield each chunk's results. After an empty chunk, none is held back.

        `work` has to be the same in every call, since a process keeps its first copy.
        """
        # The processes of a parent are of no use after a fork.
        idle = (self if self._owner == os.getpid() else Workers(self.count))._idle

        def share(items: list[Any]) -> list[Any]:
            process = idle.get()
            try:
                return process.run(work, options, items, lost)
            finally:
                idle.put(process)

        pending: deque[list[Future[list[Any]]]] = deque()
        with ThreadPoolExecutor(self.count) as threads:
            try:
                for chunk in chunks:
                    count = min(self.count, len(chunk) // LEAST_SHARE)
                    if count > 1:  # every nth item, which makes the shares equally hard
                        pending.append(
                            [threads.submit(share, chunk[i::count]) for i in range(count)]
                        )
                    while len(pending) > (count > 1):
                        yield _merged(pending.popleft())
                    if chunk and count <= 1:
                        yield work(chunk, options)
            except InputError:
                yield from map(_merged, pending)
                raise
            yield from map(_merged, pending)


def _merged(futures: Sequence[Future[list[Any]]]) -> list[Any]:
    shares = [future.result() for future in futures]
    results = [None] * sum(map(len, shares))
    for i, share in enumerate(shares):
        results[i :: len(shares)] = share
    return results


class _Process:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def run(self, work: Work, options: Any, items: list[Any], lost: Lost) -> list[Any]:
        try:
            task = pickle.dumps((items, options))
        except (AttributeError, pickle.PicklingError, RecursionError, TypeError):
            return work(items, options)  # an object of the caller's, or very deep XML
        for _ in range(_ATTEMPTS):
            child = self._child or self._start()
            sent, received = cast(IO[bytes], child.stdin), cast(IO[bytes], child.stdout)
            try:
                sent.write(task if self._child else pickle.dumps(work) + task)
                sent.flush()
                self._child, answer = child, pickle.load(received)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._child, _ = None, self._end()
                continue
            if isinstance(answer, Sem2TextError):
                raise answer
            return cast(list[Any], answer)
        cause = f"the process that worked on it died twice, with status {child.returncode}"
        return [lost(item, cause) for item in items]

    def _start(self) -> subprocess.Popen[bytes]:
        child = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._end = weakref.finalize(self, _end, child, os.getpid())
        return child


def _end(child: subprocess.Popen[bytes], owner: int) -> None:
    if os.getpid() == owner:
        child.kill()
        with suppress(OSError):
            child.communicate()


def serve() -> None:
    """Be a worker: read the work, and then answer tasks until the input ends."""
    for name in {"SIGINT", "SIGPIPE"} & set(dir(signal)):
        signal.signal(getattr(signal, name), signal.SIG_DFL)
    received, sent, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, pickle.UnpicklingError):
        work = pickle.load(received)
        tune_for_generating()
        while True:
            try:
                answer = work(*pickle.load(received))
            except Sem2TextError as error:
                answer = error
            pickle.dump(answer, sent)
            sent.flush()
            del answer
            gc.collect()  # so that every task starts from the same heap
