"""Ridge and lasso fits for a whole grid of penalties at once, scaled inside each fit."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from isl_helpers._parallel import limit_blas_threads
from isl_helpers._validation import (
    RANK_TOLERANCE,
    Folds,
    build_centered_design,
    build_coefficient_names,
    check_row_alignment,
    compute_r_factor,
    get_fold_indices,
    validate_prediction_features,
    validate_regression_inputs,
    validate_vector,
)
from isl_helpers.models._lasso_solver import solve_lasso

type Solver = Callable[[np.ndarray, np.ndarray, np.ndarray, int], np.ndarray]


def ridge_path(X: ArrayLike, y: ArrayLike, penalties: ArrayLike) -> pd.DataFrame:
    """Coefficients of `StandardScaler` then `Ridge(alpha)`, a row per penalty, in X's units."""
    return _fit_path(_solve_ridge, X, y, penalties)


def lasso_path(X: ArrayLike, y: ArrayLike, penalties: ArrayLike) -> pd.DataFrame:
    """Coefficients of `StandardScaler` then `Lasso(alpha)`, a row per penalty, in X's units."""
    return _fit_path(solve_lasso, X, y, penalties)


def path_errors(path: pd.DataFrame, X: ArrayLike, y: ArrayLike) -> pd.Series:
    """The MSE on X and y of each row of coefficients in `path`."""
    values, response = validate_prediction_features(X, path.columns[1:]), validate_vector(y, "y")
    check_row_alignment(X=X, y=y)
    coefficients = path.to_numpy()
    errors = coefficients[:, 1:] @ values.T
    errors += coefficients[:, :1]
    errors -= response
    return pd.Series(np.vecdot(errors, errors) / len(response), index=path.index, name="mse")


@limit_blas_threads()
def cv_path(
    fit_path: Callable[..., pd.DataFrame],
    X: ArrayLike,
    y: ArrayLike,
    penalties: ArrayLike,
    folds: Folds,
) -> pd.Series:
    """Pooled cross-validated MSE per penalty for `ridge_path` or `lasso_path`."""
    values, response, _ = validate_regression_inputs(X, y)
    total = 0
    for rows in get_fold_indices(folds, X, y).values():
        path = fit_path(np.delete(values, rows, axis=0), np.delete(response, rows), penalties)
        total += path_errors(path, values[rows], response[rows]) * len(rows)
    return pd.Series(total / len(response), name="cv_mse")


def _solve_ridge(Z: np.ndarray, y: np.ndarray, penalties: np.ndarray, n: int) -> np.ndarray:
    U, singular_values, Vt = np.linalg.svd(Z, full_matrices=False)
    return singular_values * (y @ U) / (singular_values**2 + penalties[:, None]) @ Vt


@limit_blas_threads()
def _fit_path(solve: Solver, X: ArrayLike, y: ArrayLike, penalties: ArrayLike) -> pd.DataFrame:
    X, y, names = validate_regression_inputs(X, y)
    penalties = validate_vector(np.ravel(penalties), "penalties")
    if penalties.min() <= 0:
        raise ValueError(
            f"penalties must be positive, got {penalties.min():g}; for 0, use least squares"
        )
    design, means = build_centered_design(X, y[:, None])
    n, column_count = design.shape
    if n > column_count:  # the R factor has the same inner products, in fewer rows
        design = compute_r_factor(design)
    predictors, target, means = design[:, 1:-1], design[:, -1], means[:-1]
    scales = np.hypot.reduce(predictors, axis=0) / np.sqrt(n)
    # A constant column carries no information: this gives it a slope of 0.
    scales[scales <= RANK_TOLERANCE * np.abs(means)] = np.inf
    slopes = solve(predictors / scales, target, penalties, n) / scales + 0.0
    return pd.DataFrame(
        np.column_stack([y.mean() - slopes @ means, slopes]),
        index=pd.Index(penalties, name="penalty"),
        columns=build_coefficient_names(names),
    )
