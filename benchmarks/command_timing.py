"""Time the commands that a reader or a contributor runs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from isl_cli.notebook.catalog import CatalogEntry
from memory import sample_descendant_memory
from notebook_timing import PROJECT_DIRECTORY
from page_timing import measure_pages
from report import MISSING, Row

COLUMNS = ["Action", "Seconds", "Peak MB"]
SECTIONS = ("run", "static", "site", "pytest")
CLI_COMMAND = [sys.executable, "-c", "from isl_cli.main import main; main()"]
PYTEST_COMMAND = [sys.executable, "-m", "pytest"]
STATIC_TEST_PATH = "tests/test_notebook_static.py"
ERROR_LINE_COUNT = 20


def measure_command(label: str, command: list[str], directory: Path, **variables: str) -> Row:
    """Run `command` in `directory`, with `variables` added to the environment."""
    with sample_descendant_memory() as samples:
        start_time = perf_counter()
        process = subprocess.run(
            command,
            cwd=directory,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        seconds = perf_counter() - start_time
    if process.returncode:
        print(*process.stdout.splitlines()[-ERROR_LINE_COUNT:], sep="\n", file=sys.stderr)
        status = f"FAILED with status {process.returncode} after {seconds:.1f}"
        return Row([label, status, MISSING], failed=True)
    return Row([label, f"{seconds:.1f}", f"{max(samples):.0f}"])


def measure_run(entries: list[CatalogEntry], directory: Path) -> Row:
    """Time `run` on a copy in `directory` of the `entries` that need no extra."""
    entries = [entry for entry in entries if not entry.extra]
    label = f"`isl-notebooks run` (notebooks: {len(entries)})"
    if not entries:
        return Row([label, "skipped", MISSING])
    shutil.copytree(PROJECT_DIRECTORY / "data", directory / "data")
    (directory / "notebooks").mkdir()
    for entry in entries:
        shutil.copy(entry.path, directory / "notebooks")
    # `run` signs each notebook, and the copies' signatures do not belong in the user's database.
    jupyter_directory = str(directory / "jupyter")
    return measure_command(
        label, [*CLI_COMMAND, "run"], directory, JUPYTER_DATA_DIR=jupyter_directory
    )


def measure_site(output_directory: Path) -> Iterator[Row]:
    command = [*CLI_COMMAND, "site", str(output_directory)]
    yield (row := measure_command("`isl-notebooks site`", command, PROJECT_DIRECTORY))
    if not row.failed:
        yield from measure_pages(output_directory)


def measure_commands(sections: list[str], entries: list[CatalogEntry]) -> Iterator[Row]:
    for section in sections:
        with TemporaryDirectory() as temporary_directory:
            match section:
                case "run":
                    yield measure_run(entries, Path(temporary_directory))
                case "static":
                    command = [*PYTEST_COMMAND, STATIC_TEST_PATH]
                    yield measure_command(
                        f"`pytest {STATIC_TEST_PATH}`", command, PROJECT_DIRECTORY
                    )
                case "site":
                    yield from measure_site(Path(temporary_directory) / "site")
                case "pytest":
                    yield measure_command("`pytest`", PYTEST_COMMAND, PROJECT_DIRECTORY)
