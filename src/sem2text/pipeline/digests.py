"""A digest of the package code that a stage runs, since Snakemake does not follow imports."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

SOURCE_ROOT = Path(__file__).parents[2]


class _Module(NamedTuple):
    code: str
    imports: frozenset[str]


@cache
def code_digest(*modules: str, leave_out: tuple[str, ...] = (), root: Path = SOURCE_ROOT) -> str:
    """Hash modules and all that they import from their package, without running any of it.

    The modules and subpackages in `leave_out` do not count, nor does what only they import.
    `PACKAGE.__init__` there stands for that file alone.
    """
    closure = _import_closure(modules, leave_out, root)
    code = "\0".join(f"{name}\0{_read(name, root).code}" for name in sorted(closure))
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def templates_digest(package: str) -> str:
    """Hash the files of a package that are not Python, such as its templates and styles."""
    files = sorted(SOURCE_ROOT.joinpath(*package.split(".")).rglob("*.*"))
    content = b"".join(file.read_bytes() for file in files if not file.suffix.startswith(".py"))
    return hashlib.sha256(content).hexdigest()[:16]


def _import_closure(modules: tuple[str, ...], leave_out: tuple[str, ...], root: Path) -> set[str]:
    found, waiting = set(), list(modules)
    while waiting:
        name = waiting.pop()
        is_left_out = any(f"{name}.".startswith(f"{other}.") for other in leave_out)
        is_left_out |= f"{name}.__init__" in leave_out
        if name not in found and not is_left_out and _path(name, root):
            found.add(name)
            waiting += _read(name, root).imports
    return found


def _path(module: str, root: Path) -> Path | None:
    stem = root.joinpath(*module.split("."))
    return next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)


@cache
def _read(module: str, root: Path) -> _Module:
    path = _path(module, root)
    assert path is not None
    stripper = _Stripper(is_settings=path.stem.endswith("settings"))
    tree = stripper.visit(ast.parse(path.read_bytes(), path))
    imports = set()
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            # The linter forbids relative imports. `from a import b` may name a module or not.
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            imports |= {name if _path(name, root) else str(node.module) for name in names}
    package = module.partition(".")[0]
    own = frozenset(name for name in imports if name.partition(".")[0] == package)
    return _Module(ast.unparse(tree), own)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but not into expressions, which are most of a tree and hold no imports."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)


class _Stripper(ast.NodeTransformer):
    """Removes what cannot change a result. Parsing has already dropped comments and layout."""

    def __init__(self, *, is_settings: bool) -> None:
        self.is_settings = is_settings

    def generic_visit(self, node: ast.AST) -> ast.AST:
        return node if isinstance(node, ast.expr) else super().generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if ast.unparse(node.test).endswith("TYPE_CHECKING") else node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        if self.is_settings:
            # Each stage tracks the values of the settings that it uses, and no others.
            node.body = [item for item in node.body if not isinstance(item, ast.AnnAssign)]
        return self.generic_visit(node)
