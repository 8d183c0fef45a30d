#!/usr/bin/env -S python3 -IS
"""Speaks ACE's protocol, as parser and as generator, by replaying sentences and their MRSs.

It analyses nothing, so no figure that comes from it says anything about ACE. Give this file as
ACE's executable, and as the grammar a file from write_grammar.py, or any file of JSON lines:

    {"text": "It snowed.", "mrs": "[ LTOP: h0 ... ]"}
    {"text": "It froze.", "mrs": "[ LTOP: h0 ... ]", "fault": "crash-within"}
    {"pattern": "(\\\\w+) left[.]", "mrs": "[ ... CARG: \\"\\\\1\\" ... ]"}
    {"compiled_by": "0.9.25"}

The parser looks a line up by its text, and then tries the patterns. The generator says each text
whose MRS has the predicates and constants of the one that it is given. Any other input has no
result, except "It rained." and its MRS. `misbehave` lists the faults; with `"once": PATH` a fault
happens only until it has made that file. A grammar that is compiled by another version is refused.
$STAND_IN_VERSION sets the version, and $STAND_IN_LOG names a file that gets each command line.
"""

import json
import os
import re
import signal
import sys
import time

VERSION = os.environ.get("STAND_IN_VERSION", "0.9.34")
RAIN = {
    "text": "It rained.",
    "mrs": "[ LTOP: h0 INDEX: e2 [ e SF: prop TENSE: past ] "
    "RELS: < [ _rain_v_1<3:9> LBL: h1 ARG0: e2 ] > HCONS: < h0 qeq h1 > ICONS: < > ]",
}
IS_TSDB_MODE = "--tsdb-stdout" in sys.argv
LINE_BYTES = 10239  # ACE's parser takes the rest of a longer line for the next item
TIMES = " (:total . 7) (:treal . 7) (:tcpu . 7) (:others . 1000)"
ERRORS = {
    "ram": "ran out of RAM while building forest",
    "timeout": "timeout, ran out of time while unpacking",
    "odd-error": "negative lexical chart length",
}


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def write(text):
    sys.stdout.buffer.write(text.encode(errors="surrogateescape"))
    sys.stdout.buffer.flush()


def die(message):
    print(message, file=sys.stderr)
    sys.exit(255)


def option(name, default):
    return sys.argv[sys.argv.index(name) + 1] if name in sys.argv else default


def answer(results, error=None, tokens="", readings=None):
    """Without a list of results, it is the answer to an item that failed early."""
    pairs = tokens
    if results is not None:
        listed = "".join(f"((:result-id . {i}) {result})" for i, result in enumerate(results))
        pairs += f"(:results . ({listed})) (:readings . {readings or len(results)}) (:pedges . 9) "
    return pairs + TIMES + (f" (:error . {quoted(error)})" if error else "") + "\n"


class Parser:
    verb, ending = "parsed", "\n\n"

    def __init__(self, entries):
        self.known = {entry["text"]: entry for entry in entries if "text" in entry}
        self.patterns = [entry for entry in entries if "pattern" in entry]

    def read(self):
        return sys.stdin.buffer.readline(LINE_BYTES)

    def look_up(self, line):
        if line in self.known:
            return [self.known[line]]
        return [
            entry | {"mrs": match.expand(entry["mrs"])}
            for entry in self.patterns
            if (match := re.fullmatch(entry["pattern"], line))
        ]

    def answer(self, line, entries, error=None):
        locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "C")
        if line.startswith("<DOC"):
            return line + "\n"
        if not line.isascii() and "utf" not in locale.lower():
            return "(:readings . 0) "
        words = list(re.finditer(r"\w+|\S", line))
        tokens = " ".join(
            f'({i + 1}, {i}, {i + 1}, <{w.start()}:{w.end()}>, 1, {quoted(w[0])}, 0, "null")'
            for i, w in enumerate(words)
        )
        tokens = f"(:ninputs . {len(words)}) (:p-input . {quoted(tokens)}) "
        if len(words) > int(option("--max-words", 70)):
            return answer(None, "too many words", tokens)
        results = [f'(:derivation ."(root)") (:mrs .{quoted(e["mrs"])})' for e in entries[:1]]
        return answer(results, error, tokens)


class Generator:
    verb, ending = "generated", "\n"

    def __init__(self, entries):
        self.known, self.readings = {}, 0
        for entry in entries:
            if "text" in entry:
                self.known.setdefault(self.content(entry["mrs"]), []).append(entry)

    @staticmethod
    def content(mrs):
        parts = re.findall(r'\[ (\S+?)(?:<\d+:\d+>)? lbl:|carg: "((?:\\.|[^"\\])*)"', mrs.lower())
        return tuple(sorted(parts))

    def read(self):
        return sys.stdin.buffer.readline()

    def look_up(self, line):
        found = self.known.get(self.content(line), [])
        # In tsdb mode, ACE 0.9.34 counts the results of all items against -n.
        left = int(option("-n", 10**9)) - self.readings * IS_TSDB_MODE
        self.readings += len(found)
        return found[: max(left, 0)]

    def answer(self, line, entries, error=None):
        if IS_TSDB_MODE:  # it escapes no quote in a text
            results = [f'(:surface . "{e["text"]}") (:mrs .{quoted(e["mrs"])})' for e in entries]
            return answer(results, error, readings=self.readings)
        note = "NOTE: tsdb parse: " + answer(None, error) if "--tsdb-notes" in sys.argv else ""
        return "".join(entry["text"] + "\n" for entry in entries) + note


def misbehave(fault, task, line, entries):
    sound = task.answer(line, entries)
    whole = sound + task.ending
    failed = task.answer(line, [], ERRORS.get(fault)) + task.ending
    written = {
        "skip": failed,
        **dict.fromkeys(ERRORS, failed),
        "ram-after-result": task.answer(line, entries, ERRORS["ram"]) + task.ending,
        "crash-before": "",
        "crash-within": sound[: sound.find("(:total") - 1],
        "crash-after": whole,
        "hang-before": "",
        "hang-within": sound[: sound.find("(:total") - 1],
        "hang-after": whole,
        "hang-with-child": "",
        "hang-closed": "",
        "garbled": sound.replace("(:results", "}{:results").replace(":  (:total", ": }{:total")
        + task.ending,
        "bad-bytes": "\udcff" + whole,
        "unbalanced": sound.replace('")))', '"').replace("1000)", "1000") + task.ending,
        "short-ending": whole[:-1],
        "long-ending": whole + "\n\n\n",
        "chatter": f"NOTE: thinking\nloading more\n\n\n{whole}all done\n\n",
        "twice": whole * 2,
        "thrice": whole * 3,
        "other-sentence": task.answer("Something else entirely.", entries) + task.ending,
    }
    write(written[fault])
    if fault.startswith("crash"):
        os.kill(os.getpid(), signal.SIGKILL)
    if fault == "hang-with-child":  # as under a wrapper script: a second process holds the pipes
        os.fork()
    if fault == "hang-closed":
        os.close(1)
    if fault.startswith("hang"):
        log(f"hanging {os.getpid()}")
        time.sleep(600)


def is_due(entry):
    if "fault" not in entry or "once" not in entry:
        return "fault" in entry
    try:
        os.close(os.open(entry["once"], os.O_CREAT | os.O_EXCL))
    except FileExistsError:
        return False
    return True


def log(line):
    if path := os.environ.get("STAND_IN_LOG"):
        with open(path, "a", encoding="utf-8") as file:  # noqa: PTH123 (pathlib slows the start)
            file.write(line + "\n")


def load(path):
    try:
        with open(path, encoding="utf-8") as file:  # noqa: PTH123
            entries = [json.loads(line) for line in file]
    except (OSError, ValueError):
        die(f"{path}: not a grammar image")
    for entry in entries:
        if entry.get("compiled_by", VERSION) != VERSION:
            die(f"version mismatch: this is {VERSION}, the image is {entry['compiled_by']}")
    return entries if any(e.get("text") == RAIN["text"] for e in entries) else [RAIN, *entries]


def main():
    log(" ".join(sys.argv[1:]))
    if "-V" in sys.argv:
        write(f"ACE version {VERSION} (stand-in)\ncompiled at no time: it only replays answers\n")
        return
    if not IS_TSDB_MODE and "-e" not in sys.argv:
        die("the stand-in parses only in tsdb mode")
    task = (Generator if "-e" in sys.argv else Parser)(load(option("-g", "")))
    if IS_TSDB_MODE or "--tsdb-notes" in sys.argv:
        write('NOTE: tsdb run: (:application . "answer") (:platform . "none") ')
        write('(:grammar . "stand-in") (:avms . 0) (:lexicon . 0) (:lrules . 0) (:rules . 0)\n')
    items = successes = 0
    while received := task.read():
        line = received.decode(errors="surrogateescape").rstrip("\n")
        entries = task.look_up(line)
        fault = entries[0]["fault"] if entries and is_due(entries[0]) else None
        if fault:
            misbehave(fault, task, line, entries)
        else:
            write(task.answer(line, entries) + task.ending)
        items += 1
        successes += bool(entries) and fault not in ("skip", *ERRORS)
    print(f"NOTE: {task.verb} {successes} / {items} sentences", file=sys.stderr)
    sys.exit(255 if items and not successes else 0)


if __name__ == "__main__":
    main()
