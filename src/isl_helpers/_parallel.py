"""Worker processes and BLAS thread limits."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module

lazy from joblib import Parallel, cpu_count, delayed
lazy from threadpoolctl import ThreadpoolController

lazy from isl_helpers.plotting.progress import progress

MAX_WORKERS = 4  # each takes about 200 MB


def parallel_map[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], label: str
) -> list[Result]:
    """`[function(item) for item in items]` on up to four cores, with progress."""
    items = list(items)
    worker_count = min(cpu_count(), MAX_WORKERS)
    results = Parallel(worker_count, return_as="generator")(map(delayed(function), items))
    return [result for _, result in zip(progress(items, label), results, strict=True)]


@contextmanager
def limit_blas_threads() -> Iterator[None]:
    """Run linear algebra on one thread.

    NumPy and SciPy each have a thread pool. On narrow tables the two contend, and on a busy
    machine a fit of a millisecond can take a hundred.
    """
    with _get_blas_controller().limit(limits=1):
        yield


@cache
def _get_blas_controller() -> ThreadpoolController:
    import_module("scipy.linalg")  # the controller finds only libraries that are loaded
    return ThreadpoolController().select(user_api="blas")
