"""Bounds that the command line and the Python interface share."""

MAX_BEAM = 100
CHUNK_ITEMS = 2000  # read at a time; sorting a chunk by size makes the batches even
