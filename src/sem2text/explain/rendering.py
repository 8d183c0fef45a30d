"""The package's Jinja templates. In a page or a drawing, every plain string stays text."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

_PACKAGE = Path(__file__).parents[1]
# Control characters, overrides of the writing direction, and the undecodable bytes of file names.
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def render(template: str, /, **values: Any) -> str:
    """Fill a template, which is named by its path in the package."""
    return _ENVIRONMENT.get_template(template).render(values)


def visible(text: str) -> str:
    """Spell out the characters that would not show, or would disturb their neighbours."""
    return _INVISIBLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _finalize(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _package_file(name: str) -> Markup:
    return Markup((_PACKAGE / name).read_text(encoding="utf-8"))


def _sha256(code: str) -> str:
    return b64encode(sha256(code.encode()).digest()).decode()


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(_PACKAGE),
    autoescape=select_autoescape(["html", "svg"]),
    undefined=StrictUndefined,
    finalize=_finalize,
    extensions=["jinja2.ext.do"],
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.filters.update(
    package_file=_package_file, sha256=_sha256, counted=counted, thousands="{:,.0f}".format
)
