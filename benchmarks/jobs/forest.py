"""A random forest with its out-of-bag error (chapter 8 and the homework)."""

import pandas as pd
from numpy.typing import ArrayLike
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import mean_squared_error

from tables import build_salary_table, split_table

TITLE = "Random forest, Hitters, 500 trees"
SCALES = (1, 10)
TOLERANCE = 0.1  # the random draws differ
LABS_NOTE = "same call"

build_table = build_salary_table


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    X_train, X_test, y_train, y_test = split_table(X, y, folds)
    forest = RandomForestRegressor(
        n_estimators=500, max_features=6, min_samples_split=6, oob_score=True, random_state=445
    ).fit(X_train, y_train)
    return [
        mean_squared_error(y_test, forest.predict(X_test)),
        mean_squared_error(y_train, forest.oob_prediction_),
    ]
