"""Text from meaning representations."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sem2text.errors import InputError, ModelError, Sem2TextError

if TYPE_CHECKING:
    from sem2text.api import DRSModel, Model, Ordered, OrderingModel, load, load_orderer
    from sem2text.generation import Generation

__all__ = [
    "DRSModel",
    "Generation",
    "InputError",
    "Model",
    "ModelError",
    "Ordered",
    "OrderingModel",
    "Sem2TextError",
    "load",
    "load_orderer",
]


def __getattr__(name: str) -> Any:
    """Import torch only when a model is wanted."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("sem2text.api"), name)
