"""Checking the text of a config file, for mistakes that loading it would fail on or hide."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from sem2text.errors import InputError
from sem2text.io import StrPath, read_text

_NUMBERS = ("tag:yaml.org,2002:int", "tag:yaml.org,2002:float")
_OCTAL_OR_CLOCK = re.compile(r"[-+]?0[\d_]+$|.*:")
_STRAY = {
    "\t": "a tab; indent with spaces",
    "\xa0": "a no-break space; type it again as a plain one",
    "\u3000": "a full-width space; type it again as a plain one",
    "：": "a full-width colon; type it again as a plain one",
    "```": "a Markdown fence; remove it",
}


def check_config_file(path: StrPath) -> None:
    """Refuse a file that is no YAML mapping, or that YAML would not read as it was meant."""
    text = read_text(path)
    with suppress(ValueError):
        json.loads(text)
        text = text.replace("\t", " ")  # Snakemake takes JSON too, which may be indented so
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        raise InputError(f"{path}, {_explain(error, text.split(chr(10)))}") from None
    except yaml.YAMLError:
        raise InputError(f"{path}: it holds control characters; save it as UTF-8 text") from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError(f"{path}: it has no keys; a config has lines such as `run: [mine]`")
    for node, problem in _misreadings(root, set()):
        raise InputError(f"{path}, line {node.start_mark.line + 1}: {problem}")


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> str:
    """Name the line and the cause. YAML often notices a fault a line after it began."""
    noticed = error.problem_mark.line
    began = error.context_mark.line if error.context_mark else noticed
    for number in (noticed, began, max(noticed - 1, 0)):
        for stray, cause in _STRAY.items():
            if stray in lines[number]:
                return f"line {number + 1}: it has {cause}"
    context = f" ({error.context} from line {began + 1})" if began != noticed else ""
    return f"line {noticed + 1}: not YAML: {error.problem}{context}"


def _misreadings(node: yaml.Node, seen: set[int]) -> Iterator[tuple[yaml.Node, str]]:
    if id(node) in seen:  # an alias
        return
    seen.add(id(node))
    if isinstance(node, yaml.MappingNode):
        first: dict[str, int] = {}
        for key, value in node.value:
            name = str(key.value)
            if name in first and name != "<<":
                yield key, f"{name!r} is on line {first[name]} too, and only one of them can count"
            first[name] = key.start_mark.line + 1
            yield from _misreadings(key, seen)
            yield from _misreadings(value, seen)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _misreadings(item, seen)
    elif node.tag in _NUMBERS and _OCTAL_OR_CLOCK.match(node.value):
        read = f"YAML reads {node.value} as {yaml.safe_load(node.value)}"
        yield node, f"{read}; write a plain number, or put a name in quotes"
    elif not node.style and re.match("[“„‘]", node.value):
        yield node, f"{node.value} has curly quotes; type straight ones"
