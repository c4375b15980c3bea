"""10-fold cross-validation of polynomial regressions (chapters 5 and 7)."""

from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
from ISLP.models import sklearn_sm
from ISLP.transforms import Poly
from numpy.typing import ArrayLike
from sklearn.model_selection import BaseCrossValidator, PredefinedSplit, cross_val_predict

from isl_helpers import cv_error
from tables import build_folded_table, load_table

TITLE = "10-fold CV, Wage, degrees 1-10"
SCALES = (1, 10)
TOLERANCE = 1e-6
DEGREES = range(1, 11)


def build_table(scale: int) -> pd.DataFrame:
    return build_folded_table(load_table("Wage", "wage", ["age"]), scale)


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series | None) -> ArrayLike:
    basis = Poly(degree=max(DEGREES)).fit_transform(X.to_numpy())
    return [cv_error(basis[:, :degree], y, folds) for degree in DEGREES]


def cross_validate_polynomials(
    X: pd.DataFrame, y: pd.Series, splitter: BaseCrossValidator
) -> ArrayLike:
    basis = sm.add_constant(Poly(degree=max(DEGREES)).fit_transform(X.to_numpy()))
    response = y.to_numpy()
    predict_held_out = partial(cross_val_predict, sklearn_sm(sm.OLS), y=response, cv=splitter)
    return [np.mean((response - predict_held_out(basis[:, : d + 1])) ** 2) for d in DEGREES]


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    return cross_validate_polynomials(X, y, PredefinedSplit(folds))
