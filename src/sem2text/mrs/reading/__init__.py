"""A user's files, strings and PyDelphin objects, read as graphs."""

from sem2text.mrs.reading.items import Item
from sem2text.mrs.reading.sources import read_file, read_item

__all__ = ["Item", "read_file", "read_item"]
