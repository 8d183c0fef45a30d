"""Names that the explain page still imports."""

from sem2text.api import TextModel
from sem2text.formalisms import Item as Located

__all__ = ["Located", "TextModel"]
