"""A generation as the answer that ACE would give: on a pipe, or as PyDelphin's object."""

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from sem2text.generation import Generation

if TYPE_CHECKING:
    from delphin.interface import Response

Generate = Callable[[str], Generation]

APPLICATION = "sem2text"
# PyDelphin takes a line for a message if it starts so, and for an answer's last if it has this.
_MESSAGE_STARTS = ("NOTE: ", "WARNING: ", "ERROR: ", "SENT: ", "SKIP: ")
_ANSWER_ENDS = ("NOTE: tsdb ", "(:results .")


class Answer:
    """The result for one MRS, in the fields of [incr tsdb()]."""

    def __init__(self, generate: Generate, mrs: str) -> None:
        wall, processor = time.perf_counter(), time.process_time()
        result = generate(mrs)
        self.warnings = list(map(_without_place, result.warnings))
        self.error = result.error and _without_place(result.error)
        self.results = [
            {"result-id": i, "surface": text, "score": score}
            for i, (text, score) in enumerate(result.nbest)
        ]
        total = round(1000 * (time.process_time() - processor))
        real = round(1000 * (time.perf_counter() - wall))
        self.fields: dict[str, Any] = {"total": total, "treal": real, "tcpu": total}
        # ACE's profiles have no column for warnings, and this one is free.
        notes = {"error": self.error, "comment": "; ".join(self.warnings)}
        self.fields |= {name: note for name, note in notes.items() if note}

    def messages(self) -> list[str]:
        lines = [f"WARNING: {warning}" for warning in self.warnings]
        return list(map(_defused, [*lines, f"ERROR: {self.error}"] if self.error else lines))

    def in_tsdb_mode(self) -> str:
        results = " ".join(f"({pairs(result)})" for result in self.results)
        return f"(:results . ({results})) {pairs({'readings': len(self.results), **self.fields})}"

    def in_plain_mode(self, placeholders: list[str], *, has_note: bool) -> Iterator[str]:
        """Each text, followed by the placeholders, and then the note that PyDelphin waits for."""
        for result in self.results:
            text = _defused(str(result["surface"]))
            yield f" {text}" if text.startswith(_MESSAGE_STARTS) else text
            yield from placeholders
        if has_note:
            yield f"NOTE: tsdb parse:  {pairs(self.fields)}"


def response_to(generate: Generate, mrs: str, keys: dict[str, Any] | None) -> "Response":
    """What `delphin.ace.ACEGenerator.process_item` returns."""
    from delphin.interface import Response

    answer = Answer(generate, mrs)
    return Response(
        answer.fields,
        NOTES=[],
        WARNINGS=answer.warnings,
        ERRORS=[answer.error] if answer.error else [],
        run={"run-id": 0, "application": APPLICATION},
        input=mrs,
        surface=None,
        results=answer.results,
        readings=len(answer.results),
        task="generate",
        keys=keys or {},
    )


def pairs(fields: dict[str, Any]) -> str:
    """The fields as S-expressions, as in `(:total . 7) (:error . "no top")`."""
    return " ".join(f"(:{name} . {_atom(value)})" for name, value in fields.items())


def _atom(value: object) -> str:
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return f"{value:f}" if isinstance(value, float) else str(value)


def _without_place(message: str) -> str:
    return " ".join(message.removeprefix("item 1: ").split())


def _defused(line: str) -> str:
    """The line, unable to end an answer early whatever a name in it holds."""
    for end in _ANSWER_ENDS:
        line = line.replace(end, end.replace(" ", "\N{NO-BREAK SPACE}"))
    return line
