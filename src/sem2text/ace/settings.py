"""ACE's limits, which hold for each sentence or MRS."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ace:
    timeout_seconds: int = 60  # ACE's own timer; 0 turns it off
    watchdog_seconds: float = 120.0  # then ACE is killed: its own timer misses some hangs
    startup_seconds: float = 120.0  # the same for loading the grammar
    chart_megabytes: int = 1200
    unpack_megabytes: int = 1500  # a total, which includes the chart
    max_words: int = 70  # of a sentence to parse
    realizations: int = 5  # that the generator ranks; the first is its output
