"""A user's files and strings, in any of the DRS formats, read into one structure."""

from sem2text.drs.reading.items import Item
from sem2text.drs.reading.recognising import looks_like_drs
from sem2text.drs.reading.sources import read_file, read_item
from sem2text.drs.reading.texts import read_with_texts

__all__ = ["Item", "looks_like_drs", "read_file", "read_item", "read_with_texts"]
