"""ACE's limits, which hold for each sentence or MRS."""

from dataclasses import dataclass

from sem2text.training.settings import bounded


@dataclass(frozen=True)
class Ace:
    timeout_seconds: int = 60  # ACE's own timer; 0 turns it off
    # Then ACE is killed: its own timer misses some hangs.
    watchdog_seconds: float = bounded(120.0, gt=0)
    startup_seconds: float = bounded(120.0, gt=0)  # the same for loading the grammar
    chart_megabytes: int = bounded(1200, gt=0)
    unpack_megabytes: int = bounded(1500, gt=0)  # a total, which includes the chart
    max_words: int = bounded(70, gt=0)  # of a sentence to parse
    realizations: int = bounded(5, gt=0)  # that the generator ranks; the first is its output
