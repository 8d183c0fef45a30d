"""One self-contained HTML page that shows which node each word came from."""

from typing import TYPE_CHECKING

from sem2text.io import StrPath

if TYPE_CHECKING:  # `sem2text --help` imports this module, and must not wait for the others
    from sem2text.api import TextModel
    from sem2text.generation import Generation

DEFAULT_NBEST = 3


def explain_file(
    model: "TextModel",
    path: StrPath,
    output: StrPath,
    *,
    beam: int | None = None,
    nbest: int = DEFAULT_NBEST,
    strict: bool = False,
    format: str | None = None,  # noqa: A002
) -> "list[Generation]":
    """Write the page for a file's items, and return what the model made of each.

    Raises InputError if the file cannot be read, and Sem2TextError if the page cannot be written.
    """
    from sem2text.api import Options, split_path
    from sem2text.explain.page import check_output, explained, write_page

    check_output([path], output)
    runs = [(model, split_path(path, format, model.formalism))]
    page = explained([path], runs, Options(beam, nbest, strict))
    write_page(page, output)
    return page.results
