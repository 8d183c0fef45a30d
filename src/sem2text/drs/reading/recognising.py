"""Tell the formats apart by their first lines."""

import re

from sem2text.drs.reading.gmb_trees import TREE_START
from sem2text.drs.reading.lines import FAILED, is_comment

_XML_START = re.compile(r"<(?:!DOCTYPE\s+)?(?:xdrs-output|xdrs|s?drs)[\s>/]")
_SIGNS = {
    "clauses": re.compile(
        r'[^\s\[\]{}()<>]+\s+(?:REF\s+[^\s%]+|\S+\s+"[nvarNVAR]\.[0-9]+"\s+[^\s%]+)\s*(?:%|$)'
        r"|[bB][0-9]+\s+\S+\s+[xestpnbXESTPNB][0-9]+\b"
    ),
    "gmb-trees": TREE_START,
    "sbn": re.compile(
        r"(?:[^\t]*\t\s*)?(?:[A-Za-z]{4,}\s+[<\u2212-][0-9]+(?:\s+|$))*+"
        r'[^\s"]+\.[nvarNVAR]\.[0-9]+(?:\s|$)'
    ),
}


def looks_like_drs(start_of_text: str) -> str | None:
    """The DRS format of a text that starts like this, or None if it is in none."""
    text = start_of_text.removeprefix("\ufeff").lstrip()
    if text.startswith("<") and _XML_START.search(text):
        return "gmb-xml"
    for line in map(str.strip, text.splitlines()):
        if FAILED.match(line):
            return "clauses"
        if not is_comment(line):
            for name, sign in _SIGNS.items():
                if sign.match(line):
                    return name
    return None
