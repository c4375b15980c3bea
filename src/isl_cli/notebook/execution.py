"""Execute a notebook in a fresh kernel."""

import asyncio
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from isl_cli.errors import UnavailableError, UserError

UNAVAILABLE_ERROR_NAME = "DataUnavailableError"


def is_skipping_allowed() -> bool:
    """Whether a notebook that lacks a package or a download is skipped rather than failed."""
    return os.environ.get("CI", "").lower() != "true"


def build_kernel_environment(ipython_directory: str) -> dict[str, str]:
    return {
        # The matrices here are so small that extra threads only wait for each other.
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        **os.environ,
        # Another backend, from the shell or an IPython profile, would store no PNG outputs.
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "IPYTHONDIR": ipython_directory,
    }


async def execute_notebook(
    notebook: NotebookNode,
    working_directory: Path,
    timeout: int,
    on_cell_start: Callable[[int], None],
) -> None:
    """Replace the outputs of `notebook`. `timeout` is in seconds per cell; 0 disables it."""
    # With no directories to search, the kernel is this interpreter, not one the user registered.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, km=manager, record_timing=False, coalesce_streams=True, timeout=timeout or None
    )
    client.log.disabled = True  # it would print each timeout a second time
    client.reset_execution_trackers()
    number = 0
    # The kernel is managed here because nbclient's own loop intercepts Ctrl-C.
    with TemporaryDirectory(ignore_cleanup_errors=True) as ipython_directory:
        try:
            await manager.start_kernel(
                cwd=str(working_directory),
                env=build_kernel_environment(ipython_directory),
                extra_arguments=["--HistoryManager.enabled=False"],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            await client.async_start_new_kernel_client()
            for number, cell in enumerate(notebook.cells, start=1):
                on_cell_start(number)
                await client.async_execute_cell(cell, number - 1, client.code_cells_executed + 1)
        except CellExecutionError as error:
            if error.ename == UNAVAILABLE_ERROR_NAME:
                raise UnavailableError(error.evalue) from error
            first_line = notebook.cells[number - 1].source.strip().splitlines()[0]
            message = " ".join(error.evalue.split())
            raise UserError(f"cell {number} (`{first_line}`): {error.ename}: {message}") from error
        except CellTimeoutError as error:
            raise UserError(
                f"cell {number} exceeded the timeout of {timeout} s. Raise it with --timeout."
            ) from error
        except DeadKernelError as error:
            # nbclient reports its own cancellation as a dead kernel.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError from error
            raise UserError(f"cell {number}: the kernel died, perhaps out of memory.") from error
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)
