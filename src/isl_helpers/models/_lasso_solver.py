"""An exact active-set solver for the lasso (Osborne, Presnell and Turlach, 2000).

Coordinate descent needs millions of sweeps on nearly collinear columns. Here the number of steps
does not depend on the condition number, and the memory is proportional to the design.
"""

import numpy as np
lazy from scipy.linalg import blas, qr_delete

# A gradient may exceed its bound by this fraction of the largest possible gradient.
GRADIENT_TOLERANCE = 1e-14
# A column is in the span of the active ones when its residual has less than this relative norm.
SPAN_TOLERANCE = 1e-10


def solve_lasso(Z: np.ndarray, y: np.ndarray, penalties: np.ndarray, n: int) -> np.ndarray:
    """A row of slopes per penalty, each minimizing RSS / 2n + penalty * sum(abs(slopes)).

    `n` is the row count of the data; `Z` and `y` may be their R factor, which has fewer rows.
    """
    p = Z.shape[1]
    slopes = np.zeros((len(penalties), p))
    if p == 0:
        return slopes
    tolerance = GRADIENT_TOLERANCE * np.sqrt(n) * np.linalg.norm(y)
    active = _ActiveSet(len(y))
    for index in np.argsort(-penalties):
        bound, visited = n * penalties[index], set()
        while True:
            gradient = active.minimize_objective(y, bound) @ Z
            gradient[active.columns] = 0
            column = int(np.abs(gradient).argmax())
            # Every step lowers the objective, so only rounding can repeat a state.
            state = active.columns.tobytes(), active.signs.tobytes()
            if abs(gradient[column]) <= bound + tolerance or state in visited:
                break
            visited.add(state)
            active.add_column(column, Z[:, column], np.sign(gradient[column]))
        slopes[index, active.columns] = active.slopes
    return slopes


class _ActiveSet:
    """The columns with nonzero slopes, their signs, and their QR factorization."""

    def __init__(self, row_count: int) -> None:
        self.columns, self.signs, self.slopes = np.empty(0, int), np.empty(0), np.empty(0)
        self.Q, self.R = np.empty((row_count, 0)), np.empty((0, 0))

    def minimize_objective(self, y: np.ndarray, bound: float) -> np.ndarray:
        """Optimize the slopes, removing any that would change sign, and return the residuals."""
        while len(self.columns):
            fitted = y @ self.Q - bound * blas.dtrsv(self.R, self.signs, trans=1)
            optimum = blas.dtrsv(self.R, fitted)
            if (optimum * self.signs).min() >= 0:
                self.slopes = optimum
                return y - self.Q @ fitted
            self._remove_first_zero(optimum - self.slopes)
        return y

    def add_column(self, column: int, values: np.ndarray, sign: float) -> None:
        slope = 0.0
        while True:
            coordinates = values @ self.Q
            residual = values - self.Q @ coordinates
            residual -= self.Q @ (residual @ self.Q)  # a second pass keeps Q orthogonal
            norm = blas.dnrm2(residual)
            if norm > SPAN_TOLERANCE * blas.dnrm2(values):
                break
            # Exchanging it for an active column keeps the fit and lowers the penalty.
            slope += sign * self._remove_first_zero(-sign * blas.dtrsv(self.R, coordinates))
        R = np.zeros((len(self.R) + 1,) * 2, order="F")
        R[:-1, :-1], R[:-1, -1], R[-1, -1] = self.R, coordinates, norm
        self.Q, self.R = np.concatenate([self.Q, residual[:, None] / norm], axis=1), R
        self.columns = np.concatenate([self.columns, [column]])
        self.signs = np.concatenate([self.signs, [sign]])
        self.slopes = np.concatenate([self.slopes, [slope]])

    def _remove_first_zero(self, direction: np.ndarray) -> float:
        """Move the slopes along `direction` until one is 0, remove it, and return the step."""
        shrinking = np.flatnonzero(direction * self.signs < 0)
        steps = -self.slopes[shrinking] / direction[shrinking]
        index, step = shrinking[steps.argmin()], steps.min()
        keep = np.arange(len(direction)) != index
        self.slopes = (self.slopes + step * direction)[keep]
        self.columns, self.signs = self.columns[keep], self.signs[keep]
        Q, R = qr_delete(self.Q, self.R, index, which="col", check_finite=False)
        self.Q, self.R = Q[:, : len(self.columns)], np.asfortranarray(R[: len(self.columns)])
        return step
