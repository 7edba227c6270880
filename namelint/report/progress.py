"""A line on the terminal that shows how far a long scan has come."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

from rich.console import Console
from rich.live import Live
from rich.text import Text

from namelint.output.text import printable

Step = TypeVar("Step")

# A scan that is over by then needs no progress.
QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1


@contextmanager
def progress(steps: Iterable[Step], describe: Callable[[Step], str]) -> Iterator[Iterable[Step]]:
    """Give back the steps, and show each as it is taken if stderr is a terminal."""
    if not sys.stderr.isatty():
        yield steps
        return
    # No drawing thread, which would be unsafe in a process that forks.
    live = Live(
        console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    )

    def watched() -> Iterator[Step]:
        due = monotonic() + QUIET_SECONDS
        for step in steps:
            if monotonic() >= due:
                live.start()
                line = Text(printable(describe(step)), no_wrap=True, overflow="ellipsis")
                live.update(line, refresh=True)
                due = monotonic() + _REDRAW_SECONDS
            yield step

    try:
        yield watched()
    finally:
        live.stop()
