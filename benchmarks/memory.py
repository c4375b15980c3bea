"""Sampling of the resident memory of a process tree."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count

import psutil

# Listing descendants scans every process on the system, which costs far more than a sample.
SAMPLES_PER_LISTING = 10


def list_process_tree(root: psutil.Process) -> list[psutil.Process]:
    try:
        return [root, *root.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def sum_resident_megabytes(processes: list[psutil.Process]) -> float:
    byte_count = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            byte_count += process.memory_info().rss
    return byte_count / 1e6


@contextmanager
def sample_memory(
    list_processes: Callable[[], list[psutil.Process]], interval: float
) -> Iterator[list[float]]:
    """Yield a list that receives the total MB of `list_processes()` every `interval` seconds."""
    samples, stop_event = [], threading.Event()

    def collect_samples() -> None:
        for index in count():
            if index % SAMPLES_PER_LISTING == 0:
                processes = list_processes()
            samples.append(sum_resident_megabytes(processes))
            if stop_event.wait(interval):
                samples.append(sum_resident_megabytes(list_processes()))
                return

    sampler = threading.Thread(target=collect_samples)
    sampler.start()
    try:
        yield samples
    finally:
        stop_event.set()
        sampler.join()


def sample_descendant_memory() -> AbstractContextManager[list[float]]:
    """`sample_memory` for every process that this one has started."""
    return sample_memory(lambda: list_process_tree(psutil.Process())[1:], interval=0.05)
