"""Cross-validation of least squares from a single fit."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import linalg

from isl_helpers._parallel import limit_blas_threads
from isl_helpers._validation import (
    Folds,
    build_centered_design,
    check_full_rank,
    get_fold_indices,
    validate_regression_inputs,
)

# The shortcut divides by 1 - leverage. Below this value it would lose too many digits, so the
# fold is refitted.
MIN_LEVERAGE_COMPLEMENT = 1e-6


def cv_error(X: ArrayLike, y: ArrayLike, folds: Folds | None = None) -> float:
    """Pooled cross-validated MSE of least squares with an intercept.

    `folds` is a label per row or a scikit-learn splitter; `None` is leave-one-out.
    """
    return float(np.mean(cv_residuals(X, y, folds) ** 2))


@limit_blas_threads()
def cv_residuals(X: ArrayLike, y: ArrayLike, folds: Folds | None = None) -> np.ndarray:
    """Each row's y minus its prediction by the fit that leaves out that row's fold."""
    values, response, names = validate_regression_inputs(X, y)
    fold_indices = None if folds is None else get_fold_indices(folds, X, y)
    return _compute_residuals(values, response, names, fold_indices)


def _compute_residuals(
    X: np.ndarray,
    y: np.ndarray,
    names: list[Hashable],
    fold_indices: dict[Hashable, np.ndarray] | None,
) -> np.ndarray:
    Q, _, _ = _factorize(X, names)
    y = y - y.mean()
    residuals = y - Q @ (Q.T @ y)

    if fold_indices is None:
        leverage_complement = 1 - np.einsum("ij,ij->i", Q, Q)
        residuals /= np.maximum(leverage_complement, MIN_LEVERAGE_COMPLEMENT)
        for row in np.flatnonzero(leverage_complement < MIN_LEVERAGE_COMPLEMENT):
            residuals[[row]] = _refit_without(np.array([row]), X, y, names, f"row {row}")
        return residuals

    identity = np.eye(Q.shape[1])
    for label, rows in fold_indices.items():
        # The leverage formula for a block of rows: e + Q (I - Q'Q)^-1 Q'e.
        block, errors = Q[rows], residuals[rows]
        factor, shift, has_failed = linalg.lapack.dposv(identity - block.T @ block, errors @ block)
        if has_failed or linalg.lapack.dpocon(factor, 1.0)[0] < MIN_LEVERAGE_COMPLEMENT:
            residuals[rows] = _refit_without(rows, X, y, names, f"fold {label!r}")
        else:
            residuals[rows] = errors + block @ shift
    return residuals


def _factorize(
    X: np.ndarray, names: list[Hashable], error_context: str = ""
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    design, means = build_centered_design(X)
    Q, R = linalg.qr(design, mode="economic", overwrite_a=True, check_finite=False)
    check_full_rank(R, means, names, error_context)
    return Q, R, means


def _refit_without(
    rows: np.ndarray, X: np.ndarray, y: np.ndarray, names: list[Hashable], fold_description: str
) -> np.ndarray:
    if len(rows) == len(y):
        raise ValueError(f"X is rank deficient without {fold_description}: no rows are left")
    Q, R, means = _factorize(np.delete(X, rows, axis=0), names, f" without {fold_description}")
    coefficients = linalg.solve_triangular(R, Q.T @ np.delete(y, rows))
    return y[rows] - coefficients[0] - (X[rows] - means) @ coefficients[1:]
