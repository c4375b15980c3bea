"""Serve the requests of worker_client.py for one job: worker.py JOB FUNCTION"""

import sys
import warnings
from pathlib import Path
from time import perf_counter, process_time

from jobs import import_job
from tables import read_table


def serve_requests(job_name: str, function_name: str) -> None:
    warnings.filterwarnings("ignore", message="ModelSpec will move")  # ISLP 0.6, on every use
    run_job = getattr(import_job(job_name), function_name)
    for request in sys.stdin:
        if request.startswith("load "):
            table = read_table(Path(request.removeprefix("load ").rstrip("\n")))
            X, y, folds = table.drop(columns=["y", "fold"]), table["y"], table["fold"].astype(int)
            print("response", flush=True)
        else:
            elapsed_start, cpu_start = perf_counter(), process_time()
            result = run_job(X, y, folds)
            durations = perf_counter() - elapsed_start, process_time() - cpu_start
            print("response", *durations, *result, flush=True)


if __name__ == "__main__":
    serve_requests(*sys.argv[1:])
