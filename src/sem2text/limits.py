"""Bounds and defaults that the command line and the Python interface share."""

MAX_BEAM = 100
DEFAULT_BEAM = 5
DEFAULT_ORDERING_BEAM = 64


def check_widths(**widths: int) -> None:
    if not all(1 <= width <= MAX_BEAM for width in widths.values()):
        raise ValueError(f"{' and '.join(widths)} must be from 1 to {MAX_BEAM}")
