"""Progress reports that leave nothing in a notebook's stored output."""

import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager

lazy from IPython import get_ipython
lazy from IPython.display import display

UPDATE_INTERVAL = 0.2  # seconds


@contextmanager
def working(label: str) -> Iterator[Callable[[str], None]]:
    """Show `label` in the notebook while the block runs. Yields a function that adds a status."""
    blank = {"text/plain": ""}
    in_notebook = hasattr(get_ipython(), "kernel")
    handle = display(blank, raw=True, display_id=True) if in_notebook else None

    def report_status(status: str) -> None:
        if handle:
            handle.update({"text/plain": f"{label}… {status}"}, raw=True)

    report_status("")
    try:
        yield report_status
    finally:
        if handle:
            handle.update(blank, raw=True)


def progress[Item](items: Iterable[Item], label: str) -> Iterator[Item]:
    """Loop over `items` while showing how many are done."""
    suffix = f"of {len(items)}" if isinstance(items, Sized) else "done"
    next_update_time = 0.0
    with working(label) as report_status:
        for index, item in enumerate(items):
            if (now := time.monotonic()) >= next_update_time:
                report_status(f"{index} {suffix}")
                next_update_time = now + UPDATE_INTERVAL
            yield item
