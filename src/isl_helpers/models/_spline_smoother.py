"""The natural cubic smoothing spline as a linear operator, in O(n) time and memory.

The usual B-spline equations divide by the knot spacing, and lose all their digits on thousands of
irregular knots. Both recurrences here only multiply by it.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.interpolate import PPoly
lazy from scipy.linalg import lapack
lazy from scipy.optimize import brentq

# Bounds on the log penalty, for knots scaled to [0, 1] and weights that sum to 1.
MIN_LOG_PENALTY, MAX_LOG_PENALTY = -90.0, 20.0
# The filter's state grows exponentially, and is rescaled before it can overflow.
MAX_FILTER_STATE, FILTER_WINDOW = 1e150, 1024


class SplineSmoother:
    """A cubic smoothing spline with a knot at each distinct value of x."""

    def __init__(self, x: np.ndarray, description: str) -> None:
        self.knots, self.knot_indices, self.counts = np.unique(
            x, return_inverse=True, return_counts=True
        )
        if len(self.knots) < 4:
            raise ValueError(
                f"{description} needs at least 4 distinct values for a smoothing spline, "
                f"got {self.knots.tolist()}"
            )
        self.span = self.knots[-1] - self.knots[0]
        self.gaps = np.diff(self.knots) / self.span
        self.weights = self.counts / len(x)

    def compute_knot_leverages(self, log_penalty: float) -> np.ndarray:
        """The diagonal of the smoother matrix of the per-knot means."""
        weights = self.weights * np.exp(-log_penalty)
        d, p, q, r = _run_filter(self.gaps, weights)
        d_right, p_right, q_right, r_right = _run_filter(self.gaps[::-1], weights[::-1])[:, ::-1]
        # The precision of each knot's value given all other knots.
        precision = (d + d_right + r * p_right + p * r_right + 2 * q * q_right) / (p + p_right)
        return weights / (weights + precision)

    def find_log_penalty(self, df: float) -> float:
        """The log penalty at which the trace of the smoother matrix is `df`."""

        @cache  # brentq evaluates the bracket's ends again
        def compute_excess(log_penalty: float) -> float:
            return np.log(self.compute_knot_leverages(log_penalty).sum() / df)

        if df < 2 + 1e-9:
            return MAX_LOG_PENALTY
        if df > len(self.knots) - 1e-9:
            return MIN_LOG_PENALTY
        # On many uniform knots, df - 1 is about penalty^(-1/4) / sqrt(8).
        estimate = -4 * np.log(np.sqrt(8) * (df - 1))
        high = MAX_LOG_PENALTY
        for low in (estimate + 0.5, estimate - 2, MIN_LOG_PENALTY):
            if compute_excess(low) > 0:
                return brentq(compute_excess, low, high, xtol=1e-9)
            high = low
        return MIN_LOG_PENALTY

    def factorize(self, log_penalty: float) -> Callable[[np.ndarray], np.ndarray]:
        """A function from y to the spline's derivatives 0 to 3 at the right of each knot."""
        # In units of the bandwidth, the four derivatives have similar magnitudes.
        bandwidth = np.clip(np.exp(log_penalty / 4), self.gaps.mean(), 1)
        h, penalty = self.gaps / bandwidth, np.exp(log_penalty) / bandwidth**3
        jump_scale = 1 / (self.weights + penalty)
        # Column 4i + k is derivative k at knot i. Row 4i + 1 is the jump of the third derivative,
        # and the next three rows continue derivatives 0 to 2 to knot i + 1. The first row and the
        # last two are the natural boundary conditions.
        band = np.zeros((len(self.knots), 4, 7))

        def set_entries(knots: slice, derivative: int, row: int, value: ArrayLike) -> None:
            band[knots, derivative, 4 + row - derivative] = value

        every, left, right = slice(None), slice(-1), slice(1, None)
        set_entries(slice(1), 2, 0, 1)
        set_entries(every, 0, 1, self.weights * jump_scale)
        set_entries(every, 3, 1, penalty * jump_scale)
        set_entries(left, 3, 5, -penalty * jump_scale[1:])
        taylor_terms = [1, h, h**2 / 2, h**3 / 6]
        for order in range(3):
            set_entries(right, order, order - 2, -1)
            for derivative in range(order, 4):
                set_entries(left, derivative, order + 2, taylor_terms[derivative - order])
        set_entries(slice(-1, None), 2, 2, 1)
        set_entries(slice(-1, None), 3, 3, 1)
        factors, pivots, _ = lapack.dgbtrf(band.reshape(-1, 7).T, 2, 2)
        units = (bandwidth * self.span) ** -np.arange(4.0)
        response_scale = jump_scale / len(self.knot_indices)

        def solve_derivatives(y: np.ndarray) -> np.ndarray:
            right_side = np.zeros(4 * len(self.knots))
            right_side[1::4] = np.bincount(self.knot_indices, y) * response_scale
            return lapack.dgbtrs(factors, 2, 2, right_side, pivots)[0].reshape(-1, 4) * units

        return solve_derivatives

    def build_curve(self, derivatives: np.ndarray) -> PPoly:
        """The piecewise cubic with these derivatives at the knots, linear beyond the ends."""
        value, slope = derivatives[0, :2]
        pieces = np.vstack([[value - slope * self.span, slope, 0, 0], derivatives / [1, 1, 2, 6]])
        pieces[-1, 2:] = 0
        breakpoints = np.r_[self.knots[0] - self.span, self.knots, self.knots[-1] + self.span]
        return PPoly(pieces.T[::-1], breakpoints)


def _run_filter(h: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The precision of (value, slope) at each knot, given the knots before it.

    Returns rows d, p, q, r for the matrix [[r, -q], [-q, p]] with determinant d. This is the
    Kalman filter of an integrated Wiener process. In homogeneous coordinates (d, p, q, r, e) its
    recurrence is linear with no negative term, so LAPACK runs it as a banded triangular solve.
    """
    w, h2 = weights[:-1], h * h
    h3, h4 = h2 * h / 3, h2 * h2 / 12
    transition = [
        [1, w, 0, 0, 0],
        [h3, 1 + w * h3, 2 * h, h2, w * h2],
        [h2 / 2, w * h2 / 2, 1, h, w * h],
        [h, w * h, 0, 1, w],
        [h4, h + w * h4, h2, h3, 1 + w * h3],
    ]
    band = np.zeros((len(weights), 5, 10))
    for row, entries in enumerate(transition):
        for column, entry in enumerate(entries):
            band[:-1, column, 5 + row - column] = entry
    np.negative(band, out=band)

    states = np.zeros((len(weights), 5))
    states[0, 4], start = 1, 0
    while start < len(h):
        window = band[start : start + FILTER_WINDOW].reshape(-1, 10).T
        initial = np.zeros(window.shape[1])
        initial[:5] = states[start]
        solved = lapack.dtbtrs(window, initial, uplo="L", diag="U")[0].reshape(-1, 5)
        solved = solved[: np.count_nonzero(solved[:, 4] < MAX_FILTER_STATE)]
        states[start : start + len(solved)] = solved / solved[:, 4:]
        start += len(solved) - 1
    return states.T[:4]
