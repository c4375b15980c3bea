"""scikit-learn's classifiers with R's variance divisors and R's rule for tied neighbours."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import gen_batches
from sklearn.utils.validation import validate_data

from isl_helpers._validation import (
    RANK_TOLERANCE,
    check_row_alignment,
    validate_features,
    validate_integer,
    validate_labels,
)

TIE_TOLERANCE = 1e-9  # relative; stops rounding from separating equal distances
MAX_BATCH_DISTANCES = 2**20
# A covariance matrix squares the condition number of the data.
COLLINEARITY_TOLERANCE = 1e-7


def fit_lda(X: ArrayLike, y: ArrayLike) -> BaseEstimator:
    """R's `MASS::lda`: the pooled covariance has divisor n - K for K classes."""
    values, labels, names = _validate_inputs(X, y)
    classes, codes = np.unique(labels, return_inverse=True)
    means = np.array([values[codes == code].mean(axis=0) for code in range(len(classes))])
    _check_covariance(values, means[codes], names, "within the classes of y")
    return _fit_classifier(X, labels, names, UnbiasedLDA(tol=0, store_covariance=True))


def fit_qda(X: ArrayLike, y: ArrayLike) -> BaseEstimator:
    """R's `MASS::qda`: each class's covariance has divisor n_k - 1."""
    values, labels, names = _validate_inputs(X, y)
    for label in np.unique(labels).tolist():
        rows = values[labels == label]
        _check_covariance(rows, rows.mean(axis=0), names, f"within class {label!r} of y")
    return _fit_classifier(X, labels, names, UnbiasedQDA(tol=0, store_covariance=True))


def fit_naive_bayes(X: ArrayLike, y: ArrayLike) -> BaseEstimator:
    """R's `e1071::naiveBayes` on numeric columns: each variance has divisor n_k - 1."""
    values, labels, names = _validate_inputs(X, y)
    for label in np.unique(labels).tolist():
        if not (ranges := np.ptp(values[labels == label], axis=0)).all():
            raise ValueError(
                f"Column {names[ranges.argmin()]!r} of X is constant within class {label!r} of y, "
                "so it has no normal density"
            )
    return _fit_classifier(X, labels, names, UnbiasedGaussianNB(var_smoothing=0))


def fit_knn(X: ArrayLike, y: ArrayLike, k: int, standardize: bool = True) -> BaseEstimator:
    """R's `class::knn`: every row tied with the k-th nearest votes too."""
    _, labels, names = _validate_inputs(X, y)
    k = validate_integer("k", k, low=1, high=len(labels))
    # The brute-force search expands the squared distance, which loses exact ties.
    classifier = TiedNeighborsClassifier(k, algorithm="kd_tree")
    return _fit_classifier(X, labels, names, *[StandardScaler()] * bool(standardize), classifier)


class UnbiasedLDA(LinearDiscriminantAnalysis):
    """Rescales the maximum-likelihood fit of the SVD solver."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        super().fit(X, y)
        n = len(np.asarray(y))
        factor = n / (n - len(self.classes_))
        log_priors = np.log(self.priors_)
        if len(log_priors) == 2:
            log_priors = np.diff(log_priors)
        self.covariance_ *= factor
        self.scalings_ /= np.sqrt(factor)
        self.coef_ /= factor
        self.intercept_ -= (self.intercept_ - log_priors) * (1 - 1 / factor)
        return self


class UnbiasedQDA(QuadraticDiscriminantAnalysis):
    """Rescales the maximum-likelihood covariance of each class."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        super().fit(X, y)
        for index, count in enumerate(np.unique(y, return_counts=True)[1]):
            self.covariance_[index] *= count / (count - 1)
            self.scalings_[index] *= count / (count - 1)
        return self


class UnbiasedGaussianNB(GaussianNB):
    """Rescales the maximum-likelihood variances of each class."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        super().fit(X, y)
        self.var_ *= (self.class_count_ / (self.class_count_ - 1))[:, None]
        return self


class TiedNeighborsClassifier(KNeighborsClassifier):
    """Counts the votes of all neighbours that are as near as the k-th."""

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        values = validate_data(self, X, reset=False)
        k, training_count = self.n_neighbors, self.n_samples_fit_
        votes = np.zeros((len(values), len(self.classes_)))
        is_pending, query_count = np.ones(len(values), dtype=bool), k + 1
        # A row is queried again, for more neighbours, while its farthest one is still tied.
        while (pending := np.flatnonzero(is_pending)).size:
            query_count = min(query_count, training_count)
            for batch in gen_batches(len(pending), MAX_BATCH_DISTANCES // query_count + 1):
                rows = pending[batch]
                distances, neighbors = self._tree.query(values[rows], query_count)
                is_voter = distances <= distances[:, [k - 1]] * (1 + TIE_TOLERANCE)
                for code in range(len(self.classes_)):
                    votes[rows, code] = (is_voter & (self._y[neighbors] == code)).sum(axis=1)
                is_pending[rows] = is_voter[:, -1] & (query_count < training_count)
            query_count *= 4
        return votes / votes.sum(axis=1, keepdims=True)


def _validate_inputs(X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray, list]:
    values, names = validate_features(X)
    labels = validate_labels(y)
    check_row_alignment(X=X, y=y)
    if len(classes := np.unique(labels)) < 2:
        raise ValueError(f"y must have at least two classes, got {classes.tolist()}")
    return values, labels, names


def _check_covariance(values: np.ndarray, means: np.ndarray, names: list, context: str) -> None:
    if len(values) <= len(names):
        raise ValueError(f"X has only {len(values)} rows for {len(names)} columns {context}")
    centered = values - means
    residual_norms = np.abs(np.linalg.qr(centered, mode="r").diagonal())
    is_redundant = residual_norms <= np.maximum(
        COLLINEARITY_TOLERANCE * np.linalg.norm(centered, axis=0),
        RANK_TOLERANCE * np.linalg.norm(values, axis=0),
    )
    if is_redundant.any():
        raise ValueError(
            f"Column {names[is_redundant.argmax()]!r} of X is constant or collinear with the "
            f"columns before it {context}"
        )


def _fit_classifier(
    X: ArrayLike, labels: np.ndarray, names: list, *steps: BaseEstimator
) -> BaseEstimator:
    if np.ndim(X) == 1:
        X = np.reshape(np.asarray(X), (-1, 1))
    if np.shape(X)[1] > len(names):  # new data will have the intercept column too
        steps = (make_column_transformer(("passthrough", names)), *steps)
    return (make_pipeline(*steps) if len(steps) > 1 else steps[0]).fit(X, labels)
