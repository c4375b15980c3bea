"""Start a worker process and time its calls.

The worker reads one request per line, `load PATH` or `call`, and writes one line that starts with
`response`. For `call`, the elapsed seconds, the CPU seconds and the job's result follow.
"""

import subprocess
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple, Self

import psutil

from memory import list_process_tree, sample_memory

REPEAT_SECONDS = 1
MAX_REPEAT_COUNT = 200
MAX_REPEATED_CALL_SECONDS = 4
LOAD_TIMEOUT = 120


class WorkerError(Exception):
    """The worker exited, or did not load its table."""


class Call(NamedTuple):
    elapsed_seconds: float
    cpu_seconds: float
    result: list[float]


class Measurement(NamedTuple):
    seconds: float
    first_call_seconds: float
    peak_megabytes: float
    result: list[float]


class Worker:
    """One implementation of one job, in a process that serves every scale."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self.command = command
        self.process = psutil.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        # A worker that exits at the end of its input releases joblib's semaphores.
        with suppress(psutil.TimeoutExpired):
            self.process.wait(timeout=5)
        self.kill_processes()
        self.process.stdout.close()
        self.process.wait()

    def kill_processes(self) -> None:
        for process in reversed(list_process_tree(self.process)):
            # joblib's resource tracker exits by itself, after it has removed the shared memory.
            with suppress(psutil.NoSuchProcess):
                if "resource_tracker" not in " ".join(process.cmdline()):
                    process.kill()

    def send_request(self, request: str, timeout: float) -> list[float]:
        """Return the response. After `timeout` seconds, kill the worker and raise TimeoutError."""
        timeout_event = threading.Event()

        def handle_timeout() -> None:
            timeout_event.set()
            self.kill_processes()

        timer = threading.Timer(timeout, handle_timeout)
        timer.start()
        try:
            with suppress(BrokenPipeError):
                print(request, file=self.process.stdin, flush=True)
            # Some R packages write progress messages to standard output.
            response = next((x for x in self.process.stdout if x.startswith("response")), None)
        finally:
            timer.cancel()
            timer.join()
        if timeout_event.is_set():
            raise TimeoutError
        if response is None:
            raise WorkerError(f"{' '.join(self.command)} exited with status {self.process.wait()}")
        return [float(field) for field in response.split()[1:]]

    def load_table(self, table_path: Path) -> None:
        try:
            self.send_request(f"load {table_path}", LOAD_TIMEOUT)
        except TimeoutError as error:
            message = f"{' '.join(self.command)} did not load its table in {LOAD_TIMEOUT} s"
            raise WorkerError(message) from error

    def call_job(self, timeout: float) -> Call:
        elapsed_seconds, cpu_seconds, *result = self.send_request("call", timeout)
        return Call(elapsed_seconds, cpu_seconds, result)

    def measure_calls(self, timeout: float, use_cpu_time: bool) -> Measurement:
        # Sampling takes CPU time from the job, so the repeats run without it.
        with sample_memory(partial(list_process_tree, self.process), interval=0.02) as samples:
            first = self.call_job(timeout)
        repeats: list[Call] = []
        while (
            first.elapsed_seconds < min(MAX_REPEATED_CALL_SECONDS, timeout / 2)
            and sum(call.elapsed_seconds for call in repeats) < REPEAT_SECONDS
            and len(repeats) < MAX_REPEAT_COUNT
        ):
            repeats.append(self.call_job(timeout))
        if use_cpu_time:
            # R rounds CPU times to 1 ms, which biases a median but not a mean.
            seconds = mean(call.cpu_seconds for call in repeats or [first])
            return Measurement(seconds, first.cpu_seconds, max(samples), first.result)
        seconds = median(call.elapsed_seconds for call in repeats or [first])
        return Measurement(seconds, first.elapsed_seconds, max(samples), first.result)
