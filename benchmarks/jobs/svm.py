"""Tuning the cost of a radial support vector machine by cross-validation (chapter 9)."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from isl_helpers import working
from notebook_functions import load_notebook_function
from tables import build_folded_table, load_table

TITLE = "SVM tuning, College, 7 costs × 10 folds"
SCALES = (1, 4)
TOLERANCE = 0.01  # of the accuracy; R scales with the divisor n - 1, and scikit-learn with n
COSTS = np.array([0.01, 0.03, 0.1, 0.3, 1, 3, 10])

tune_cost = load_notebook_function(
    "ch09_exercises",
    "tune_cost",
    GridSearchCV=GridSearchCV,
    PredefinedSplit=PredefinedSplit,
    working=working,
)


def build_table(scale: int) -> pd.DataFrame:
    return build_folded_table(load_table("College", "Private"), scale)


def build_pipeline(X: pd.DataFrame) -> Pipeline:
    return make_pipeline(StandardScaler(), SVC(kernel="rbf", gamma=1 / X.shape[1], tol=1e-6))


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    _, error_rates = tune_cost(build_pipeline(X), COSTS, X.to_numpy(), y.to_numpy(dtype=int), folds)
    return 1 - error_rates


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    search = GridSearchCV(build_pipeline(X), {"svc__C": COSTS}, cv=PredefinedSplit(folds))
    return search.fit(X.to_numpy(), y.to_numpy(dtype=int)).cv_results_["mean_test_score"]
