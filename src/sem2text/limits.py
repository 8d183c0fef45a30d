"""Bounds that the command line and the Python interface share."""

MAX_BEAM = 100
