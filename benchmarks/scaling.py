"""Time the helpers on inputs far larger than the course's."""

from collections.abc import Iterator
from functools import partial
from statistics import median
from timeit import repeat

import numpy as np

from isl_helpers import RRandom, best_subsets, cv_error
from report import Row, format_duration

COLUMNS = ["Call", "Time"]
MAX_ROW_COUNT = 1_000_000


def measure_helpers() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(MAX_ROW_COUNT, 25)), rng.normal(size=MAX_ROW_COUNT)
    calls = {}
    for n in (MAX_ROW_COUNT // 10, MAX_ROW_COUNT):
        for kind, folds in [("leave-one-out", None), ("10-fold", np.arange(n) % 10)]:
            calls[f"`cv_error`, {kind}, {n:,} × 20"] = partial(cv_error, X[:n, :20], y[:n], folds)
    for p in (20, 25):
        # Equal effects minimize what branch and bound can prune.
        response = X[:1000, :p].sum(axis=1) + y[:1000]
        calls[f"`best_subsets`, {p} equal effects"] = partial(best_subsets, X[:1000, :p], response)
    for method, extra_arguments in {"runif": (), "rnorm": (), "sample": (), "folds": (10,)}.items():
        call = partial(getattr(RRandom(1), method), MAX_ROW_COUNT, *extra_arguments)
        calls[f"`RRandom.{method}`, {MAX_ROW_COUNT:,} values"] = call
    for label, call in calls.items():
        yield Row([label, format_duration(median(repeat(call, number=1, repeat=3)))])
