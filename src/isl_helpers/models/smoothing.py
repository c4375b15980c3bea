"""Smoothing splines and additive models, as R's `smooth.spline` and `gam::gam`."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
lazy from scipy.interpolate import PPoly
lazy from scipy.linalg import solve_triangular
lazy from scipy.optimize import minimize_scalar
lazy from scipy.sparse.linalg import LinearOperator, gmres
lazy from scipy.special import fdtrc

from isl_helpers._parallel import limit_blas_threads
from isl_helpers._validation import (
    build_centered_design,
    build_coefficient_names,
    check_full_rank,
    check_row_alignment,
    validate_prediction_features,
    validate_regression_inputs,
    validate_vector,
)
from isl_helpers.models._spline_smoother import SplineSmoother

BACKFITTING_TOLERANCE = 1e-9
MAX_BACKFITTING_SWEEPS = 100
LOG_PENALTY_STEP = 2.0  # multiplies the degrees of freedom by about 1.6


@dataclass(frozen=True, eq=False)
class SmoothingSpline:
    """A fitted smoothing spline. `leverage` and `fitted_values` have an entry per row."""

    df: float
    penalty: float
    loocv_error: float
    leverage: np.ndarray = field(repr=False)
    fitted_values: np.ndarray = field(repr=False)
    curve: PPoly = field(repr=False)

    def predict(self, x: ArrayLike) -> np.ndarray:
        """The spline at x. It is linear beyond the range of the training data."""
        return self.curve(validate_vector(np.ravel(x) if np.ndim(x) == 0 else x, "x"))


@limit_blas_threads()
def fit_smoothing_spline(x: ArrayLike, y: ArrayLike, df: float | None = None) -> SmoothingSpline:
    """R's `smooth.spline(x, y, df, all.knots = TRUE)`. `None` minimizes the leave-one-out MSE."""
    smoother, response = SplineSmoother(validate_vector(x, "x"), "x"), validate_vector(y, "y")
    check_row_alignment(x=x, y=y)
    rows, mean = smoother.knot_indices, response.mean()
    centered = response - mean

    def evaluate_fit(log_penalty: float) -> tuple[float, np.ndarray, np.ndarray]:
        leverage = (smoother.compute_knot_leverages(log_penalty) / smoother.counts)[rows]
        derivatives = smoother.factorize(log_penalty)(centered)
        if leverage.max() > 1 - 1e-11:  # the spline interpolates a row, and the formula is 0 / 0
            return np.inf, leverage, derivatives
        residuals = (centered - derivatives[rows, 0]) / (1 - leverage)
        return float(np.mean(residuals**2)), leverage, derivatives

    if df is None:
        # The error can have several local minima, so a grid brackets the lowest one.
        grid = np.arange(6, -4 * np.log(len(smoother.knots)) - 10, -LOG_PENALTY_STEP)
        best = int(np.argmin([evaluate_fit(log_penalty)[0] for log_penalty in grid]))
        log_penalty = minimize_scalar(
            lambda log_penalty: evaluate_fit(log_penalty)[0],
            bounds=(grid[min(best + 1, len(grid) - 1)], grid[max(best - 1, 0)]),
            options={"xatol": 1e-4},
        ).x
    else:
        _check_df("df", df, 2, len(smoother.knots))
        log_penalty = smoother.find_log_penalty(df)
    loocv_error, leverage, derivatives = evaluate_fit(log_penalty)
    derivatives[:, 0] += mean
    return SmoothingSpline(
        df=float(leverage.sum()),
        penalty=float(np.exp(log_penalty) * len(rows) * smoother.span**3),
        loocv_error=loocv_error,
        leverage=leverage,
        fitted_values=derivatives[rows, 0],
        curve=smoother.build_curve(derivatives),
    )


@dataclass(frozen=True, eq=False)
class AdditiveModel:
    """A fitted additive model. `coefficients` holds the intercept and each linear component."""

    rss: float
    residual_df: float
    coefficients: pd.Series = field(repr=False)
    nonlinearity_tests: pd.DataFrame = field(repr=False)
    fitted_values: np.ndarray = field(repr=False)
    column_means: pd.Series = field(repr=False)
    nonlinear_curves: dict[Hashable, PPoly] = field(repr=False)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The fitted response. Smooth terms are linear beyond the range of the training data."""
        return self.fitted_values.mean() + self.predict_terms(X).to_numpy().sum(axis=1)

    def predict_terms(self, X: ArrayLike) -> pd.DataFrame:
        """A column of partial effects per term, as R's `predict(type = "terms")`."""
        names = self.column_means.index
        values = validate_prediction_features(X, names, reorder=True)
        effects = [self.predict_term(name, values[:, index]) for index, name in enumerate(names)]
        row_labels = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
        return pd.DataFrame(np.transpose(effects), row_labels, names)

    def predict_term(self, column: Hashable, x: ArrayLike) -> np.ndarray:
        """The partial effect of one column at x. It averages 0 over the training rows."""
        if column not in self.column_means:
            raise ValueError(
                f"column must be in {self.column_means.index.tolist()}, got {column!r}"
            )
        values = validate_vector(np.ravel(x) if np.ndim(x) == 0 else x, "x")
        effect = self.coefficients[column] * (values - self.column_means[column])
        if column in self.nonlinear_curves:
            effect += self.nonlinear_curves[column](values)
        return effect


@limit_blas_threads()
def fit_gam(X: ArrayLike, y: ArrayLike, smooth_df: Mapping[Hashable, float]) -> AdditiveModel:
    """R's `gam(y ~ s(column, df) + ...)`. Columns that are not in `smooth_df` are linear.

    As in R, a term's df excludes the constant: 1 is a straight line.
    """
    values, response, names = validate_regression_inputs(X, y)
    if not isinstance(smooth_df, Mapping):
        raise ValueError(f"smooth_df must map columns of X to their df, got {smooth_df!r}")
    if unknown := [name for name in smooth_df if name not in names]:
        raise ValueError(f"smooth_df names {unknown}, but X has columns {names}")
    design, means = build_centered_design(values)
    Q, R = np.linalg.qr(design)
    check_full_rank(R, means, names)
    terms = {
        name: _NonlinearTerm(values[:, index], name, smooth_df[name])
        for index, name in enumerate(names)
        if name in smooth_df and smooth_df[name] != 1
    }
    nonlinear_df = np.array([smooth_df[name] - 1.0 for name in terms])
    residual_df = len(response) - len(R) - nonlinear_df.sum()
    if residual_df <= 0:
        raise ValueError(
            f"X has {len(response)} rows, too few for {len(R) + nonlinear_df.sum():g} degrees of "
            "freedom; lower smooth_df"
        )

    components = _backfit(list(terms.values()), Q, response)
    linear_response = response - components.sum(axis=0)
    residuals = _project_out(Q, linear_response)
    slopes = solve_triangular(R, Q.T @ linear_response)
    slopes[0] -= means @ slopes[1:]
    rss = residuals @ residuals
    # R's approximation: the rise in RSS without one nonlinear part, refitting the linear parts.
    rss_increases = (_project_out(Q, components) ** 2).sum(axis=1) + 2 * components @ residuals
    f = rss_increases / nonlinear_df / (rss / residual_df)
    tests = {"df": nonlinear_df, "f": f, "p": fdtrc(nonlinear_df, residual_df, f.clip(0))}
    return AdditiveModel(
        rss=float(rss),
        residual_df=float(residual_df),
        coefficients=pd.Series(slopes, build_coefficient_names(names)),
        nonlinearity_tests=pd.DataFrame(tests, index=list(terms)),
        fitted_values=response - residuals,
        column_means=pd.Series(means, names),
        nonlinear_curves={
            name: term.fit_curve(residuals + component)
            for (name, term), component in zip(terms.items(), components, strict=True)
        },
    )


class _NonlinearTerm:
    """The smoothing spline of one column, less its least-squares line."""

    def __init__(self, x: np.ndarray, name: Hashable, df: float) -> None:
        self.smoother = SplineSmoother(x, f"Column {name!r} of X")
        _check_df(f"smooth_df[{name!r}]", df, 1, len(self.smoother.knots) - 1)
        self.solve_derivatives = self.smoother.factorize(self.smoother.find_log_penalty(df + 1))
        self.line_basis = np.linalg.qr(build_centered_design(x[:, None])[0])[0]

    def fit_values(self, y: np.ndarray) -> np.ndarray:
        derivatives = self.solve_derivatives(_project_out(self.line_basis, y))
        return derivatives[self.smoother.knot_indices, 0]

    def fit_curve(self, y: np.ndarray) -> PPoly:
        return self.smoother.build_curve(self.solve_derivatives(_project_out(self.line_basis, y)))


def _backfit(terms: list[_NonlinearTerm], Q: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The nonlinear part of each term at the training rows, a row per term."""
    shape = (len(terms), len(y))

    def run_sweep(flat_components: np.ndarray, response: ArrayLike) -> np.ndarray:
        components = flat_components.reshape(shape).astype(float)
        residuals = _project_out(Q, response - components.sum(axis=0))
        for term, component in zip(terms, components, strict=True):
            residuals += component
            component[:] = term.fit_values(residuals)
            residuals -= component
        return components.ravel()

    if not terms:
        return np.zeros(shape)
    # A sweep is affine, so GMRES finds its fixed point in far fewer sweeps than iteration does.
    size = len(terms) * len(y)
    operator = LinearOperator((size, size), lambda flat: flat - run_sweep(flat, 0), dtype=float)
    first_sweep = run_sweep(np.zeros(size), y)
    components, has_failed = gmres(
        operator, first_sweep, rtol=BACKFITTING_TOLERANCE, restart=MAX_BACKFITTING_SWEEPS, maxiter=5
    )
    if has_failed:
        raise ValueError(
            "Backfitting did not converge: some columns in smooth_df are nearly functions of the "
            "others. Drop one, or lower its df."
        )
    return components.reshape(shape)


def _project_out(Q: np.ndarray, values: np.ndarray) -> np.ndarray:
    return values - values @ Q @ Q.T


def _check_df(parameter_name: str, df: float, low: int, high: int) -> None:
    if not (isinstance(df, Real) and low <= df <= high):
        raise ValueError(f"{parameter_name} must be a number in [{low}, {high}], got {df!r}")
