"""Time one job beside R and the ISLP labs' method, and compare their results."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import numpy as np

from jobs import import_job
from report import MISSING, Row, format_duration, format_number
from tables import write_table
from worker_client import Measurement, Worker, WorkerError

BENCHMARK_DIRECTORY = Path(__file__).parent
COLUMNS = ["Job", "Rows", "Ours", "R", "Labs", "Speed-up", "Peak MB (ours, R, labs)", "Answers"]
IMPLEMENTATIONS = ("isl", "r", "labs")
EQUALITY_TOLERANCE = 1e-6
DEFAULT_TIMEOUT = 20
# A baseline that needs more than this fraction of the timeout is not run on a larger table.
SKIP_FRACTION = 0.3


def build_commands(name: str, job: ModuleType, rscript: str | None) -> dict[str, list[str]]:
    python_worker = [sys.executable, str(BENCHMARK_DIRECTORY / "worker.py"), name]
    commands = {"isl": [*python_worker, "run_isl"]}
    if rscript:
        paths = BENCHMARK_DIRECTORY / "worker.R", BENCHMARK_DIRECTORY / "jobs" / f"{name}.R"
        commands["r"] = [rscript, *map(str, paths)]
    if hasattr(job, "run_labs"):
        commands["labs"] = [*python_worker, "run_labs"]
    return commands


def build_environment(use_cpu_time: bool, temporary_directory: str) -> dict[str, str]:
    # The thread defaults are those of `isl-notebooks run`. A killed R leaves files in TMPDIR.
    environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", **os.environ}
    environment |= {"MPLBACKEND": "agg", "TMPDIR": temporary_directory}
    if use_cpu_time:
        environment["LOKY_MAX_CPU_COUNT"] = "1"  # a process's CPU time excludes its workers'
    return environment


def compare_results(
    measurements: dict[str, Measurement], tolerance: float | None
) -> tuple[str, bool]:
    """Describe the largest relative difference from a baseline, and whether it is a failure."""
    baselines = [value.result for name, value in measurements.items() if name != "isl"]
    if tolerance is None or "isl" not in measurements or not baselines:
        return "not compared", False
    actual = measurements["isl"].result
    if not actual or any(len(expected) != len(actual) for expected in baselines):
        return "DISAGREE in length", True
    difference = np.abs(np.divide(actual, baselines) - 1).max()
    if not difference <= tolerance:  # also true for NaN
        return f"DISAGREE by {100 * difference:.2g}%", True
    if difference <= EQUALITY_TOLERANCE:
        return "equal", False
    return f"within {format_number(100 * difference)}%", False


def format_speedup(seconds: dict[str, float], timed_out: set[str], timeout: float) -> str:
    """The faster baseline's time over ours. A timeout on one side makes it a bound."""
    fastest = min((value for name, value in seconds.items() if name != "isl"), default=None)
    if "isl" in seconds and fastest is not None:
        return f"{format_number(fastest / seconds['isl'])}×"
    if "isl" in seconds and timed_out:
        return f"over {format_number(timeout / seconds['isl'])}×"
    if "isl" in timed_out and fastest is not None:
        return f"under {format_number(fastest / timeout)}×"
    return MISSING


def format_cells(
    job: ModuleType,
    measurements: dict[str, Measurement],
    errors: dict[str, Exception],
    skipped: set[str],
    timeout: float,
) -> list[str]:
    """The cells from "Ours" to "Peak MB"."""
    timed_out = {name for name, error in errors.items() if isinstance(error, TimeoutError)}
    seconds = {name: value.seconds for name, value in measurements.items()}
    durations = {"labs": getattr(job, "LABS_NOTE", MISSING)} | dict.fromkeys(errors, "FAILED")
    durations |= dict.fromkeys(skipped, "not run")
    durations |= dict.fromkeys(timed_out, f"over {timeout:g}\xa0s")
    durations |= {name: format_duration(value) for name, value in seconds.items()}
    if (isl := measurements.get("isl")) and isl.first_call_seconds > 1.5 * isl.seconds + 0.2:
        durations["isl"] += f" (first {format_duration(isl.first_call_seconds)})"
    megabytes = {name: f"{value.peak_megabytes:.0f}" for name, value in measurements.items()}
    return [
        *(durations.get(name, MISSING) for name in IMPLEMENTATIONS),
        format_speedup(seconds, timed_out, timeout),
        ", ".join(megabytes.get(name, MISSING) for name in IMPLEMENTATIONS),
    ]


def measure_job(name: str, arguments: argparse.Namespace) -> Iterator[Row]:
    """Yield a row per scale. After a timeout or an error, an implementation is not run again."""
    job = import_job(name)
    scales = sorted(set(arguments.scales or job.SCALES))
    timeout = arguments.timeout or getattr(job, "TIMEOUT", DEFAULT_TIMEOUT)
    errors: dict[str, Exception] = {}
    skipped: set[str] = set()
    with ExitStack() as stack:
        temporary_directory = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        table_path = Path(temporary_directory) / "table.bin"
        environment = build_environment(arguments.cpu_time, temporary_directory)
        workers = {
            implementation: stack.enter_context(Worker(command, environment))
            for implementation, command in build_commands(name, job, arguments.rscript).items()
        }

        def iterate_active_workers() -> Iterator[tuple[str, Worker]]:
            inactive = errors.keys() | skipped
            return ((key, worker) for key, worker in workers.items() if key not in inactive)

        for scale in scales:
            table = job.build_table(scale)
            write_table(table, table_path)
            # Every worker finishes its imports and is idle before any is timed.
            for implementation, worker in iterate_active_workers():
                try:
                    worker.load_table(table_path)
                except WorkerError as error:
                    errors[implementation] = error
            measurements = {}
            for implementation, worker in iterate_active_workers():
                try:
                    measurement = worker.measure_calls(timeout, arguments.cpu_time)
                    measurements[implementation] = measurement
                except (TimeoutError, WorkerError) as error:
                    errors[implementation] = error
            comparison, disagrees = compare_results(measurements, job.TOLERANCE)
            cells = format_cells(job, measurements, errors, skipped, timeout)
            title = job.TITLE if scale == scales[0] else ""
            has_error = any(isinstance(error, WorkerError) for error in errors.values())
            yield Row([title, f"{len(table):,}", *cells, comparison], disagrees or has_error)
            skipped |= {
                implementation
                for implementation, measurement in measurements.items()
                if implementation != "isl" and measurement.seconds > SKIP_FRACTION * timeout
            }
    for error in errors.values():
        if isinstance(error, WorkerError):
            print(error, file=sys.stderr)
