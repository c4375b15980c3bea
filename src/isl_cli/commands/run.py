"""`isl-notebooks run`: execute notebooks in parallel and store their outputs and figures."""

import asyncio
import copy
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from nbformat.sign import NotebookNotary

from isl_cli.errors import UnavailableError, UserError
from isl_cli.extras import check_extra
from isl_cli.files import check_writable, read_notebook, serialize_notebook, write_atomically
from isl_cli.notebook.catalog import CatalogEntry, find_notebooks, resolve_notebooks
from isl_cli.notebook.execution import execute_notebook, is_skipping_allowed
from isl_cli.notebook.figures import export_figures, extract_figures, get_figure_directory

MAX_KERNELS = 4


def run_notebooks(names: list[str], timeout: int) -> None:
    matches = [entry for name in names for entry in resolve_notebooks(name)] or find_notebooks()
    entries = list({entry.path.resolve(): entry for entry in matches}.values())
    # Longest first, so that no core idles at the end: problem sets, and among them the later ones.
    entries.sort(key=lambda entry: (entry.kind == "lesson", not entry.extra, -(entry.chapter or 0)))
    # Kernels use sockets that Windows' default event loop cannot watch.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        succeeded = runner.run(_run_all(entries, timeout))
    if not all(succeeded):
        raise SystemExit(1)


async def _run_all(entries: list[CatalogEntry], timeout: int) -> list[bool]:
    kernel_semaphore = asyncio.Semaphore(min(os.process_cpu_count() or 1, MAX_KERNELS))
    statuses: dict[Path, str] = {}
    succeeded: list[bool] = []

    async def run_entry(entry: CatalogEntry) -> None:
        def report_progress(progress: str) -> None:
            statuses[entry.path] = f"{entry.name} {progress}"
            _print_status(", ".join(statuses.values()))

        async with kernel_semaphore:
            start_time, failed = time.perf_counter(), False
            _print_line(f"      {entry.name}: running")
            try:
                conflicts = await _refresh_notebook(entry, timeout, report_progress)
                outcome = f"done in {time.perf_counter() - start_time:.0f} s"
                for path in conflicts:
                    outcome += f"\n      Kept your {path}; move it to export that figure."
            except (UserError, OSError) as error:
                failed = not (isinstance(error, UnavailableError) and is_skipping_allowed())
                outcome = f"FAILED: {error}" if failed else f"skipped. {error}"
            statuses.pop(entry.path, None)
            succeeded.append(not failed)
            _print_line(f"{len(succeeded):2}/{len(entries):<2} {entry.name}: {outcome}", failed)

    async with asyncio.TaskGroup() as group:
        for entry in entries:
            group.create_task(run_entry(entry))
    return succeeded


async def _refresh_notebook(
    entry: CatalogEntry, timeout: int, report_progress: Callable[[str], None]
) -> list[Path]:
    """Execute and store one notebook. Return the user's files that kept a figure from export."""
    path = entry.path
    if entry.extra:
        check_extra(entry.extra)
    check_writable(path)
    original_bytes = path.read_bytes()
    previous = read_notebook(path)
    current = copy.deepcopy(previous)
    await execute_notebook(
        current, path.parent, timeout, lambda n: report_progress(f"{n}/{len(current.cells)}")
    )
    for figure in extract_figures(current):
        figure.output.metadata.setdefault("image/png", {})["alt"] = figure.caption
    if path.read_bytes() != original_bytes:
        raise UserError(f"{path} was modified during execution; outputs were not written.")
    conflicts = export_figures(previous, current, get_figure_directory(path))
    write_atomically(path, serialize_notebook(current))
    # JupyterLab runs a slider's script only in outputs that were signed on this machine.
    NotebookNotary().sign(current)
    return conflicts


def _print_line(line: str, is_error: bool = False) -> None:
    _print_status("")
    print(line, file=sys.stderr if is_error else sys.stdout, flush=True)


def _print_status(text: str) -> None:
    if sys.stdout.isatty():
        print(f"{text[:78]:<78}", end="\r", flush=True)
