"""Two chains of Bayesian additive regression trees, and their test predictions (chapter 8)."""

import numpy as np
import pandas as pd
from ISLP.bart import BART
from numpy.typing import ArrayLike

from isl_helpers import predict_with_bart
from tables import build_split_table, load_table, split_table

TITLE = "BART, College, 2 chains of 600 iterations"
SCALES = (1, 5)
TOLERANCE = 0.05  # each sampler has its own random draws
SETTINGS = {"num_trees": 200, "burnin": 100, "ndraw": 500}


def build_table(scale: int) -> pd.DataFrame:
    return build_split_table(load_table("College", "Outstate"), scale, training_count=400)


def compute_rmse(y: pd.Series, chains: ArrayLike) -> float:
    return np.sqrt(np.mean((y - np.mean(chains, axis=0)) ** 2))


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    X_train, X_test, y_train, y_test = split_table(X, y, folds)
    return [compute_rmse(y_test, predict_with_bart(X_train, y_train, X_test, **SETTINGS))]


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    X_train, X_test, y_train, y_test = split_table(X, y, folds)
    models = (BART(random_state=seed, **SETTINGS).fit(X_train, y_train) for seed in (1, 2))
    return [compute_rmse(y_test, [model.predict(X_test.to_numpy()) for model in models])]
