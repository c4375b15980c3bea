import tracemalloc

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import (
    PredefinedSplit,
    cross_val_predict,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from isl_helpers import cv_path, lasso_path, load, path_errors, ridge_path


@pytest.mark.parametrize(("path", "model"), [(ridge_path, Ridge), (lasso_path, Lasso)])
def test_penalty_paths_equal_scikit_learn_pipelines(path, model):
    cars = load("mtcars").assign(constant=0.1)
    X, y, folds, penalties = cars.drop(columns="mpg"), cars.mpg, np.arange(32) % 5, [0.1, 3, 0.5]
    errors = cv_path(path, X, y, penalties, folds)
    training = path_errors(path(X, y, penalties), X, y)
    for penalty in penalties:
        pipeline = make_pipeline(StandardScaler(), model(penalty, tol=1e-12, max_iter=10**6))
        held_out = cross_val_predict(pipeline, X, y, cv=PredefinedSplit(folds))
        assert errors[penalty] == pytest.approx(((y - held_out) ** 2).mean())
        fitted = pipeline.fit(X, y).predict(X)
        assert training[penalty] == pytest.approx(((y - fitted) ** 2).mean())


def assert_lasso_is_optimal(X, y, penalties, tolerance=1e-7):
    """Check the subgradient conditions, which characterize the minimum."""
    path = lasso_path(X, y, penalties).to_numpy()
    residuals = y - path[:, :1] - path[:, 1:] @ X.T
    gradients = residuals @ StandardScaler().fit_transform(X) / len(y) / penalties[:, None]
    is_active = path[:, 1:] != 0
    assert np.abs(gradients).max() <= 1 + tolerance
    np.testing.assert_allclose(gradients[is_active], np.sign(path[:, 1:][is_active]), tolerance)


@pytest.mark.parametrize("seed", range(60))
def test_lasso_is_optimal_with_ties_duplicates_and_more_columns_than_rows(seed):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(2, 25), rng.integers(1, 40)
    X = rng.integers(3, size=(n, p)) * 1.0 if seed % 2 else rng.normal(size=(n, p))
    X = np.column_stack([X, -X[:, 0], X[:, 0] + X[:, -1]])
    y = X[:, 0] + rng.integers(3, size=n)
    assert_lasso_is_optimal(X, y, 10 ** rng.uniform(-5, 1, 1 + seed % 7))


def test_lasso_is_optimal_on_raw_powers():
    auto = load("Auto")
    powers = auto.horsepower.to_numpy(float)[:, None] ** np.arange(1, 11)
    assert_lasso_is_optimal(powers, auto.mpg.to_numpy(), np.geomspace(1e-4, 10, 50), 1e-5)


def test_lasso_memory_is_proportional_to_a_wide_design():
    X = np.random.default_rng(0).normal(size=(50, 25_000))
    tracemalloc.start()
    try:
        assert_lasso_is_optimal(X, X[:, :9].sum(axis=1), np.geomspace(1e-3, 1, 5))
        assert tracemalloc.get_traced_memory()[1] < 10 * X.nbytes
    finally:
        tracemalloc.stop()
