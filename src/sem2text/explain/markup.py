"""HTML in which every plain string is text: only `tag` and `joined` make markup."""

import re
from collections.abc import Iterable
from html import escape

# Control characters, overrides of the writing direction, and the undecodable bytes of file names.
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Html(str):
    """Markup, which is not escaped again."""


def tag(name: str, /, *children: str, **attributes: str | int | None) -> Html:
    """`class_` is written `class`, and `data_nodes` as `data-nodes`. None or "" is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(visible(str(value)))}"'
        for key, value in attributes.items()
        if value not in (None, "")
    )
    return Html(f"<{name}{written}>{joined(children)}</{name}>")


def joined(parts: Iterable[str], between: str = "") -> Html:
    return Html(between.join(p if isinstance(p, Html) else escape(visible(p)) for p in parts))


def visible(text: str) -> str:
    return _INVISIBLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
