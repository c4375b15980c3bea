"""Subset selection for least squares, as R's `leaps::regsubsets` reports it.

One QR factorisation shrinks the data to p + 1 dimensions. There, adding a predictor projects
its column out of the others, and dropping one does the same to its row of the inverse of R.
"""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
lazy from scipy import linalg

from isl_helpers._parallel import limit_blas_threads
from isl_helpers._validation import (
    build_centered_design,
    check_full_rank,
    compute_r_factor,
    validate_regression_inputs,
)

MAX_PREDICTORS = 25
# Bounds the exhaustive search's memory and keeps each step in the processor's cache.
BATCH_SIZE = 2048


class _Problem(NamedTuple):
    names: list[Hashable]
    row_count: int
    R: np.ndarray  # the predictors, scaled to length 1
    target: np.ndarray  # the part of y that they span
    full_rss: float


@limit_blas_threads()
def forward_stepwise(X: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """One row per model size, each adding the predictor that lowers RSS most."""
    problem = _reduce_problem(X, y)
    return _build_result_table(problem, *_search_forward(problem))


@limit_blas_threads()
def backward_stepwise(X: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """One row per model size, found by dropping the predictor that raises RSS least."""
    problem = _reduce_problem(X, y)
    models, rss = _search_backward(problem)
    return _build_result_table(problem, [sorted(model) for model in models], rss)


@limit_blas_threads()
def best_subsets(X: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """One row per model size: the subset with the lowest RSS, by exact branch and bound."""
    problem = _reduce_problem(X, y)
    p = len(problem.names)
    if p > MAX_PREDICTORS:
        raise ValueError(
            f"best_subsets takes at most {MAX_PREDICTORS} predictors and X has {p}; "
            "use forward_stepwise or backward_stepwise"
        )
    # Stepwise models give the initial bounds. Deciding on the strongest predictors first makes
    # the branches that drop them fail early.
    models, best_rss = _search_backward(problem)
    order = models[-1]
    for size, (model, rss) in enumerate(zip(*_search_forward(problem), strict=True)):
        if rss < best_rss[size]:
            models[size], best_rss[size] = model, rss

    # A batch holds one branch per index of its last axis: the undecided predictors' vectors and
    # the target, the RSS, and a bit mask of the predictors not dropped so far.
    root = np.vstack([np.linalg.inv(problem.R)[order], problem.target])
    batches = [(root[:, :, None], np.array([problem.full_rss]), np.array([2**p - 1]))]
    # Indexed by model size. The empty model is not reported.
    rss_by_size = np.concatenate([[-np.inf], best_rss])
    drop_counts = np.arange(1, p + 1)[:, None]
    while batches:
        vectors, rss, masks = batches.pop()
        undecided, target = vectors[:-1], vectors[-1]
        squared_norms = np.einsum("vdb,vdb->vb", undecided, undecided)
        drop_rss = np.einsum("vdb,db->vb", undecided, target) ** 2 / squared_norms + rss
        # Dropping m predictors costs at least as much as dropping the m-th cheapest alone.
        sizes = np.bitwise_count(masks) - drop_counts[: len(undecided)]
        is_viable = (np.sort(drop_rss, axis=0) < rss_by_size[sizes]).any(axis=0)
        keeps = is_viable.nonzero()[0]
        drops = (is_viable & (drop_rss[0] < rss_by_size[np.maximum(sizes[-1], 1)])).nonzero()[0]
        new_rss, new_masks = drop_rss[0], masks ^ 1 << order[-len(undecided)]
        for branch in (new_rss < rss_by_size[sizes[0]]).nonzero()[0]:
            if new_rss[branch] < rss_by_size[size := sizes[0, branch]]:
                rss_by_size[size] = new_rss[branch]
                models[size - 1] = [j for j in range(p) if new_masks[branch] >> j & 1]
        if len(undecided) == 1:
            continue
        direction = undecided[0].take(drops, axis=1) / np.sqrt(squared_norms[0, drops])
        vectors = vectors[1:].take(np.concatenate([keeps, drops]), axis=2)
        _project_out(direction, vectors[:, :, len(keeps) :])
        rss = np.concatenate([rss[keeps], new_rss[drops]])
        masks = np.concatenate([masks[keeps], new_masks[drops]])
        for start in reversed(range(0, len(rss), BATCH_SIZE)):
            batch = slice(start, start + BATCH_SIZE)
            batches.append((vectors[:, :, batch], rss[batch], masks[batch]))
    return _build_result_table(problem, [sorted(model) for model in models], rss_by_size[1:])


def _project_out(direction: np.ndarray, vectors: np.ndarray) -> None:
    """In each branch, remove from the vectors their part along a direction of length 1."""
    vectors -= np.einsum("vdb,db->vb", vectors, direction)[:, None] * direction


def _reduce_problem(X: ArrayLike, y: ArrayLike) -> _Problem:
    X, y, names = validate_regression_inputs(X, y)
    n, p = X.shape
    if p == 0 or n < p + 2:
        raise ValueError(
            "Cp needs at least one predictor and two more rows than "
            f"predictors, but X has {n} rows and {p} columns"
        )
    design, means = build_centered_design(X, y[:, None])
    R = compute_r_factor(design)
    check_full_rank(R[:-1, :-1], means[:-1], names)
    if abs(R[-1, -1]) <= 1e-14 * linalg.blas.dnrm2(y):
        raise ValueError("y is constant or fitted exactly by X, so Cp and BIC are undefined")
    predictors = R[1:-1, 1:-1]
    return _Problem(names, n, predictors / np.hypot.reduce(predictors), R[1:-1, -1], R[-1, -1] ** 2)


def _select_greedily(
    vectors: np.ndarray, target: np.ndarray, largest: bool
) -> tuple[list[int], np.ndarray]:
    """Project out, in turn, the vector that explains most (or least) of the target's residual."""
    work = np.ascontiguousarray(np.vstack([vectors, target]))
    vectors, target = work[:-1], work[-1]
    exclusions = np.zeros(len(vectors))
    order, rss_changes = [], []
    for _ in range(len(vectors)):
        squared_norms = np.vecdot(vectors, vectors) + exclusions
        changes = vectors.dot(target) ** 2 / squared_norms
        index = int((changes - exclusions).argmax() if largest else (changes + exclusions).argmin())
        chosen = vectors[index].copy()
        # work -= outer(work @ chosen, chosen) / squared_norm, in one call and in place
        linalg.blas.dger(
            -1 / squared_norms[index], chosen, work.dot(chosen), a=work.T, overwrite_a=True
        )
        exclusions[index] = np.inf
        order.append(index)
        rss_changes.append(changes[index])
    return order, np.array(rss_changes)


def _build_nested_models(
    problem: _Problem, order: list[int], gains: np.ndarray
) -> tuple[list[list[int]], np.ndarray]:
    # Summed from the full model upwards, so that a small RSS is not lost to cancellation.
    rss = np.concatenate([[problem.full_rss], gains[:0:-1]]).cumsum()[::-1]
    return [order[: size + 1] for size in range(len(order))], rss


def _search_forward(problem: _Problem) -> tuple[list[list[int]], np.ndarray]:
    return _build_nested_models(
        problem, *_select_greedily(problem.R.T, problem.target, largest=True)
    )


def _search_backward(problem: _Problem) -> tuple[list[list[int]], np.ndarray]:
    order, costs = _select_greedily(np.linalg.inv(problem.R), problem.target, largest=False)
    return _build_nested_models(problem, order[::-1], costs[::-1])


def _build_result_table(
    problem: _Problem, models: list[list[int]], rss: np.ndarray
) -> pd.DataFrame:
    n, p = problem.row_count, len(models)
    size = np.arange(1, p + 1)
    tss = problem.full_rss + problem.target @ problem.target
    return pd.DataFrame(
        {
            "predictors": np.fromiter(([problem.names[j] for j in m] for m in models), object),
            "rss": rss,
            "cp": rss / (problem.full_rss / (n - p - 1)) - n + 2 * (size + 1),
            "bic": n * np.log(rss / tss) + (size + 1) * np.log(n),
            "adj_r2": 1 - rss / tss * (n - 1) / (n - size - 1),
        },
        index=pd.RangeIndex(1, p + 1, name="size"),
        copy=False,
    )
