"""Least-squares boosting of stumps, as R's `gbm(interaction.depth = 1, bag.fraction = 1)`.

Each split defines a centered indicator of unit norm, and its score is the inner product of that
indicator with the residuals. The best stump has the largest absolute score. Adding it changes
all scores by a multiple of one fixed vector, which is cached because few distinct stumps occur.
"""

from collections.abc import Iterator
from functools import lru_cache
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.blas import daxpy, idamax
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from isl_helpers._parallel import limit_blas_threads
from isl_helpers._validation import (
    check_row_alignment,
    get_fitted_names,
    validate_features,
    validate_integer,
    validate_prediction_features,
    validate_vector,
)

MAX_CACHE_BYTES = 2**29
# Scores closer than this, relative to the norm of the centered response, are tied.
TIE_TOLERANCE = 1e-12


class StumpBoostingRegressor(RegressorMixin, BaseEstimator):
    """Boosted regression trees with one split each, without subsampling.

    As in gbm, tied splits go to the first column, and a value on a threshold goes right.
    """

    n_features_in_: int
    intercept_: float
    # One entry per stump.
    features_: np.ndarray
    thresholds_: np.ndarray
    left_values_: np.ndarray
    right_values_: np.ndarray

    def __init__(
        self, learning_rate: float = 0.1, n_estimators: int = 100, min_samples_leaf: int = 10
    ) -> None:
        self.learning_rate = learning_rate
        self.n_estimators = n_estimators
        self.min_samples_leaf = min_samples_leaf

    @limit_blas_threads()
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if not (isinstance(self.learning_rate, Real) and 0 < self.learning_rate < 2):
            raise ValueError(f"learning_rate must be in (0, 2), got {self.learning_rate!r}")
        stump_count = validate_integer("n_estimators", self.n_estimators, low=1)
        values, names = validate_features(X, keep_intercept=True)
        response = validate_vector(y, "y")
        check_row_alignment(X=X, y=y)
        splits = _Splits(values, validate_integer("min_samples_leaf", self.min_samples_leaf, low=1))

        self.intercept_ = response.mean()
        chosen, scores = _select_stumps(
            splits, response - self.intercept_, self.learning_rate, stump_count
        )
        self.features_, self.thresholds_ = splits.columns[chosen], splits.thresholds[chosen]
        left_fractions = splits.left_counts[chosen] / len(values)
        jumps = self.learning_rate * scores * splits.scales[chosen]
        self.left_values_, self.right_values_ = (
            jumps * (1 - left_fractions),
            -jumps * left_fractions,
        )
        gains = np.bincount(self.features_, scores**2, minlength=len(names))
        self.feature_importances_ = gains / (gains.sum() or 1)
        self.n_features_in_ = len(names)
        vars(self).pop("feature_names_in_", None)
        if names != list(range(len(names))):
            self.feature_names_in_ = np.fromiter(names, dtype=object)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        values = self._validate_features(X)
        predictions = np.full(len(values), self.intercept_ + self.left_values_.sum())
        # The stumps on one column sum to a step function.
        order = np.argsort(self.thresholds_)
        for column in np.unique(self.features_):
            stumps = order[self.features_[order] == column]
            jumps = self.right_values_[stumps] - self.left_values_[stumps]
            steps = np.searchsorted(self.thresholds_[stumps], values[:, column], side="right")
            predictions += np.cumulative_sum(jumps, include_initial=True)[steps]
        return predictions

    def staged_predict(self, X: ArrayLike) -> Iterator[np.ndarray]:
        """The predictions after each stump."""
        values = np.asfortranarray(self._validate_features(X))
        predictions = np.full(len(values), self.intercept_)
        for column, threshold, left_value, right_value in zip(
            self.features_, self.thresholds_, self.left_values_, self.right_values_, strict=True
        ):
            is_left = values[:, column] < threshold
            predictions = predictions + np.where(is_left, left_value, right_value)
            yield predictions

    def _validate_features(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_prediction_features(X, get_fitted_names(self, self.n_features_in_))


class _Splits:
    """All admissible splits of X, ordered by column and then by threshold."""

    def __init__(self, X: np.ndarray, min_samples_leaf: int) -> None:
        n = len(X)
        self.order = np.argsort(np.ascontiguousarray(X.T))
        sorted_values = np.take_along_axis(X.T, self.order, axis=1)
        is_admissible = np.diff(sorted_values) > 0
        is_admissible[:, : min_samples_leaf - 1] = False
        is_admissible[:, max(n - min_samples_leaf, 0) :] = False
        self.columns, ranks = np.nonzero(is_admissible)
        if not ranks.size:
            raise ValueError(
                f"No column of X can split its {n} rows into two leaves of "
                f"min_samples_leaf={min_samples_leaf} rows or more"
            )
        self.flat_indices = self.columns * n + ranks
        lower, upper = (sorted_values.take(self.flat_indices + offset) for offset in (0, 1))
        # The midpoint of adjacent floats can round down to the lower one.
        self.thresholds = np.maximum((lower + upper) / 2, np.nextafter(lower, np.inf))
        self.left_counts = ranks + 1.0
        self.scales = np.sqrt(n / (self.left_counts * (n - self.left_counts)))

    def compute_scores(self, centered: np.ndarray) -> np.ndarray:
        return centered.take(self.order).cumsum(axis=1).take(self.flat_indices) * self.scales

    def compute_update(self, split: int) -> np.ndarray:
        """The scores of a split's own centered indicator, multiplied by n."""
        n, left_count = self.order.shape[1], int(self.left_counts[split])
        # Integer sums are exact, and several times as fast as floating-point ones.
        indicator = np.zeros(n, dtype=np.int32)
        indicator[self.order[self.columns[split], :left_count]] = 1
        overlaps = indicator.take(self.order).cumsum(axis=1, dtype=np.int32).take(self.flat_indices)
        update = daxpy(self.left_counts, overlaps * float(n), a=-left_count)
        update *= self.scales
        return update


def _select_stumps(
    splits: _Splits, residuals: np.ndarray, learning_rate: float, stump_count: int
) -> tuple[np.ndarray, np.ndarray]:
    """The index of each stump's split, and its score when it was selected."""
    scores = splits.compute_scores(residuals)
    tolerance = TIE_TOLERANCE * np.linalg.norm(residuals)
    compute_update = lru_cache(MAX_CACHE_BYTES // scores.nbytes)(splits.compute_update)
    step_sizes = -learning_rate / len(residuals) * splits.scales
    chosen, chosen_scores = [], []
    for _ in range(stump_count):
        split = idamax(scores)
        tie_bound = abs(scores.item(split)) - tolerance
        if split and abs(scores.item(idamax(scores, split))) >= tie_bound:
            split = int((np.abs(scores[:split]) >= tie_bound).argmax())
        chosen.append(split)
        chosen_scores.append(score := scores.item(split))
        scores = daxpy(compute_update(split), scores, a=step_sizes.item(split) * score)
    return np.array(chosen), np.array(chosen_scores)
