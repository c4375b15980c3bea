"""Time each notebook alone in a fresh kernel, without storing its outputs."""

import asyncio
import sys
from pathlib import Path
from time import perf_counter

import numpy as np
from nbformat.v4 import new_raw_cell

from isl_cli.errors import UnavailableError, UserError
from isl_cli.extras import check_extra
from isl_cli.files import read_notebook
from isl_cli.main import DEFAULT_CELL_TIMEOUT
from isl_cli.notebook.catalog import CatalogEntry, list_notebooks
from isl_cli.notebook.execution import execute_notebook
from memory import sample_descendant_memory
from report import MISSING, Row

PROJECT_DIRECTORY = Path(__file__).parents[1]
COLUMNS = ["Notebook", "Seconds", "Set-up cell (s)", "Slowest other cell (s)", "Peak MB"]


def select_notebooks(prefixes: list[str]) -> list[CatalogEntry]:
    entries = list_notebooks(PROJECT_DIRECTORY)
    return [entry for entry in entries if entry.kind and entry.name.startswith(tuple(prefixes))]


def measure_notebook(entry: CatalogEntry) -> Row:
    notebook = read_notebook(entry.path)
    setup_index = [cell.cell_type for cell in notebook.cells].index("code")
    notebook.cells.append(new_raw_cell())  # its start time is the last cell's end time
    cell_start_times: list[float] = []

    def record_cell_start(_: int) -> None:
        cell_start_times.append(perf_counter())

    try:
        if entry.extra:
            check_extra(entry.extra)
        with (
            sample_descendant_memory() as samples,
            asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
        ):
            start_time = perf_counter()
            runner.run(
                execute_notebook(
                    notebook, entry.path.parent, DEFAULT_CELL_TIMEOUT, record_cell_start
                )
            )
    except UserError as error:
        print(f"{entry.name}: {error}", file=sys.stderr)
        failed = not isinstance(error, UnavailableError)
        return Row([entry.name, "FAILED" if failed else "skipped", *[MISSING] * 3], failed)
    cell_seconds = np.diff(cell_start_times)
    slowest_index = setup_index + 1 + cell_seconds[setup_index + 1 :].argmax()
    return Row(
        [
            entry.name,
            f"{cell_start_times[-1] - start_time:.1f}",
            f"{cell_seconds[setup_index]:.1f}",
            f"{cell_seconds[slowest_index]:.1f} (cell {slowest_index + 1})",
            f"{max(samples):.0f}",
        ]
    )
