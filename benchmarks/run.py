"""Run the benchmarks and print their results as Markdown tables."""

import argparse
import math
import shutil

import command_timing
import job_timing
import notebook_timing
import scaling
from jobs import JOB_NAMES
from report import print_table

DEFAULT_SECTIONS = ["jobs", "scaling", "notebooks", "run", "static", "site"]


def parse_scale(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a positive integer, got {text!r}")
    return int(text)


def parse_timeout(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"must be positive and finite, got {text!r}")
    return float(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*DEFAULT_SECTIONS, "pytest", *JOB_NAMES],
        default=DEFAULT_SECTIONS,
        metavar="NAME",
        help="sections or jobs: %(choices)s; default: every section except pytest",
    )
    parser.add_argument(
        "--scales",
        nargs="+",
        type=parse_scale,
        help="multiples of each job's row count; default: the job's own",
    )
    parser.add_argument(
        "--limit",
        dest="timeout",
        type=parse_timeout,
        metavar="SECONDS",
        help=f"the timeout for one call; default: the job's own, or {job_timing.DEFAULT_TIMEOUT}",
    )
    parser.add_argument("--rscript", default=shutil.which("Rscript"), help="default: from PATH")
    parser.add_argument(
        "--cpu-time",
        action="store_true",
        help="report each job's CPU time without worker processes, for use under load",
    )
    parser.add_argument(
        "--notebooks",
        nargs="+",
        default=[""],
        metavar="PREFIX",
        help="restrict the notebooks and run sections to these names; default: all",
    )
    arguments = parser.parse_args()
    if arguments.rscript and not shutil.which(arguments.rscript):
        parser.error(f"--rscript must be an executable, got {arguments.rscript!r}")
    for prefix in arguments.notebooks:
        if not notebook_timing.select_notebooks([prefix]):
            parser.error(f"--notebooks: no notebook's name starts with {prefix!r}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    selected = set(arguments.only)
    entries = notebook_timing.select_notebooks(arguments.notebooks)
    rows = []
    if job_names := [name for name in JOB_NAMES if selected & {name, "jobs"}]:
        if not arguments.rscript:
            print("Rscript is not on PATH, so R is omitted. Pass --rscript to include it.")
        job_rows = (row for name in job_names for row in job_timing.measure_job(name, arguments))
        rows += print_table(job_timing.COLUMNS, job_rows)
    if "scaling" in selected:
        rows += print_table(scaling.COLUMNS, scaling.measure_helpers())
    if "notebooks" in selected:
        rows += print_table(notebook_timing.COLUMNS, map(notebook_timing.measure_notebook, entries))
    if sections := [name for name in command_timing.SECTIONS if name in selected]:
        command_rows = command_timing.measure_commands(sections, entries)
        rows += print_table(command_timing.COLUMNS, command_rows)
    if failure_count := sum(row.failed for row in rows):
        raise SystemExit(f"{failure_count} of {len(rows)} rows failed; see FAILED and DISAGREE.")


if __name__ == "__main__":
    main()
