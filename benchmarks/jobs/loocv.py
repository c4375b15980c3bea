"""Leave-one-out cross-validation of polynomial regressions (chapter 5)."""

import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import LeaveOneOut

from jobs import ten_fold
from tables import build_folded_table, load_table

TITLE = "LOOCV, Auto, degrees 1-10"
SCALES = (1, 100)
TOLERANCE = 1e-6


def build_table(scale: int) -> pd.DataFrame:
    return build_folded_table(load_table("Auto", "mpg", ["horsepower"]), scale)


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    return ten_fold.run_isl(X, y, folds=None)


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    return ten_fold.cross_validate_polynomials(X, y, LeaveOneOut())
