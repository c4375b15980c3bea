"""Boosted stumps over the homework's grid of shrinkages, without subsampling."""

import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import mean_squared_error

from isl_helpers import StumpBoostingRegressor
from tables import build_salary_table, split_table

TITLE = "Boosting, Hitters, 9 × 1,000 stumps"
SCALES = (1, 10, 100)
TOLERANCE = 0.05  # the libraries differ on tied splits and on test values equal to a threshold
TIMEOUT = 70
SHRINKAGES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1]

build_table = build_salary_table


def compute_test_errors(
    stumps: BaseEstimator, X: pd.DataFrame, y: pd.Series, folds: pd.Series
) -> ArrayLike:
    X_train, X_test, y_train, y_test = split_table(X, y, folds)
    models = (clone(stumps).set_params(learning_rate=rate) for rate in SHRINKAGES)
    return [
        mean_squared_error(y_test, model.fit(X_train, y_train).predict(X_test)) for model in models
    ]


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    stumps = StumpBoostingRegressor(n_estimators=1000, min_samples_leaf=10)
    return compute_test_errors(stumps, X, y, folds)


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    stumps = GradientBoostingRegressor(
        n_estimators=1000, max_depth=1, min_samples_leaf=10, random_state=445
    )
    return compute_test_errors(stumps, X, y, folds)
