import itertools

import pytest

from sem2text.pipeline.digests import code_digest

FILES = {
    "__init__.py": "import kit.unused",
    "stage.py": (
        "from typing import TYPE_CHECKING\n"
        "from kit import settings\n"
        "from kit.parts import VALUE\n"
        "if TYPE_CHECKING:\n    import kit.types\n"
        "def run():\n    import kit.lazy, kit.search\n"
    ),
    "parts/__init__.py": "from kit.parts.deep import VALUE",
    "parts/deep.py": "import kit.stage\nVALUE = 1\ndef f(x):\n    return [x, 'a']",
    "settings.py": "class Search:\n    beam: int = 5",
    "lazy.py": "",
    "search.py": "",
    "types.py": "",
    "unused.py": "",
}


@pytest.fixture
def digest(tmp_path):
    roots = (tmp_path / str(number) for number in itertools.count())

    def of(changes, leave_out=("kit.search",)):
        root = next(roots)
        (root / "kit/parts").mkdir(parents=True)
        for name, code in (FILES | changes).items():
            (root / "kit" / name).write_text(code)
        return code_digest("kit.stage", leave_out=leave_out, root=root)

    return of


@pytest.mark.parametrize("name", ["stage.py", "parts/deep.py", "lazy.py", "settings.py"])
def test_imported_code_counts(digest, name):
    assert digest({name: FILES[name] + "\nNEW = 1"}) != digest({})


@pytest.mark.parametrize("name", ["__init__.py", "unused.py", "types.py", "search.py"])
def test_other_code_does_not_count(digest, name):
    assert digest({name: FILES[name] + "\nNEW = 1"}) == digest({})


@pytest.mark.parametrize(("leave_out", "counts"), [("kit.parts", False), ("kit.part", True)])
def test_a_subpackage_is_left_out_with_its_modules(digest, leave_out, counts):
    direct = {"lazy.py": "import kit.parts.deep"}
    edited = direct | {"parts/deep.py": "VALUE = 2"}
    assert (digest(edited, (leave_out,)) != digest(direct, (leave_out,))) == counts


def test_comments_docstrings_and_layout_do_not_count(digest):
    restyled = (
        '"""Deep."""\nimport kit.stage\n\nVALUE = 1  # one\n'
        'def f(x):\n  """Pair."""\n  return [\n    x,\n    "a",\n  ]'
    )
    assert digest({"parts/deep.py": restyled}) == digest({})


def test_the_fields_of_settings_do_not_count(digest):
    changed = "class Search:\n    beam: int = 9\n    margin: float = 1.0"
    assert digest({"settings.py": changed}) == digest({})
