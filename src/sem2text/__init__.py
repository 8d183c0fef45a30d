"""Text from meaning representations."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sem2text.errors import InputError, ModelError, Sem2TextError

if TYPE_CHECKING:
    from sem2text.api import Model, load
    from sem2text.generators.generation import Generation

__all__ = ["Generation", "InputError", "Model", "ModelError", "Sem2TextError", "load"]


def __getattr__(name: str) -> Any:
    """Import torch only when a model is wanted."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("sem2text.api"), name)
