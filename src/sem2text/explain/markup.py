"""HTML in which every plain string is text: only `tag` and `joined` make markup."""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from pathlib import Path

# Control characters, overrides of the writing direction, and the undecodable bytes of file names.
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_VOID = frozenset({"br", "img", "input"})


class Html(str):
    """Markup, which is not escaped again."""


def tag(name: str, /, *children: str, **attributes: str | int | None) -> Html:
    """`class_` is written `class`, and `data_nodes` as `data-nodes`. None or "" is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(visible(str(value)))}"'
        for key, value in attributes.items()
        if value not in (None, "")
    )
    return Html(f"<{name}{written}>{joined(children)}" + f"</{name}>" * (name not in _VOID))


def joined(parts: Iterable[str], between: str = "") -> Html:
    return Html(between.join(p if isinstance(p, Html) else escape(visible(p)) for p in parts))


def whole_page(title: str, body: Iterable[str], module: str) -> str:
    """With the .css and .js beside the file `module`. Nothing else may run, or be fetched."""
    style, script = (
        Path(module).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".css", ".js")
    )
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        tag("title", title),
        f"<style>{style}</style>",
        joined(body, "\n"),
        f"<script>{script}</script>\n</html>\n",
    ]
    return "\n".join(lines)


def visible(text: str) -> str:
    return _INVISIBLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _digest(code: str) -> str:
    return f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"
