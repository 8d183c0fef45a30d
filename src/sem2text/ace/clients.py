"""PyDelphin's clients, each tied to a single ACE process that we control."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from typing import IO, Any
from unittest.mock import patch

# The import would set this process's locale, and fail if the user's is not installed.
with patch("locale.setlocale"):
    from delphin import ace

_UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
# Every whole answer has its time. PyDelphin counts empty lines or waits for `:results`, and so
# hangs or falls out of step on some. A read gives the empty string only at the end of the output.
_LAST_LINE = re.compile(r"\(:total \. |\A\Z")


class Client(ace.ACEProcess):  # type: ignore[misc]
    """PyDelphin starts ACE again behind its caller's back, and has no say in how it starts."""

    def __init__(
        self,
        program: Path,
        version: tuple[int, ...],
        grammar: Path,
        options: list[str],
        group: int,
        stderr: IO[bytes],
    ) -> None:
        self._version, self._group = version, group
        environment = os.environ | {"LC_ALL": _UTF8_LOCALE}
        # PyDelphin adds to the list that it is given.
        super().__init__(grammar, [*options], program, environment, stderr=stderr)

    @property
    def ace_version(self) -> tuple[int, ...]:
        return self._version

    def accepts(self, item: str) -> bool:
        return bool(self._validate_input(item))

    def close(self) -> None:
        """ACE's exit status tells nothing: it is 255 also when no item had a result."""
        self._p.kill()
        with suppress(BrokenPipeError):
            self._p.stdin.close()
        self._p.stdout.close()
        self._p.wait()

    def _open(self) -> None:
        if self.run_infos:
            return
        self.run_infos.append({})
        self._p: Any = subprocess.Popen(
            [self.executable, "-g", self.grm, *self._cmdargs, *self.cmdargs],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            env=self.env,
            encoding="utf-8",
            process_group=self._group,
        )

    def _result_lines(self, termini: object = None) -> list[str]:
        lines = super()._result_lines([_LAST_LINE])
        if not (lines and _LAST_LINE.search(lines[-1])):
            raise EOFError
        # What comes before the first pair is stray output, such as a wrapper script's greeting.
        return list(dropwhile(lambda line: not line.lstrip().startswith("(:"), lines))


class Parser(Client, ace.ACEParser):  # type: ignore[misc]
    pass


class Generator(Client, ace.ACEGenerator):  # type: ignore[misc]
    pass
