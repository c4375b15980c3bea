"""The lasso path and its 10-fold cross-validation (chapter 6)."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.linear_model import ElasticNetCV
from sklearn.model_selection import PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from isl_helpers import cv_path, lasso_path
from tables import build_folded_table, load_table

TITLE = "Lasso path with 10-fold CV, Credit, 100 penalties"
SCALES = (1, 100)
TOLERANCE = 0.05  # the labs scale once for all folds, and both baselines solve approximately
PENALTIES = np.logspace(2.5, -1.5, 100)


def build_table(scale: int) -> pd.DataFrame:
    return build_folded_table(load_table("Credit", "Balance"), scale)


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    errors = cv_path(lasso_path, X, y, PENALTIES, folds)
    lasso_path(X, y, PENALTIES)  # both baselines also refit to all rows
    return errors


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    lasso = ElasticNetCV(alphas=PENALTIES, l1_ratio=1, cv=PredefinedSplit(folds))
    make_pipeline(StandardScaler(), lasso).fit(X, y)
    return lasso.mse_path_.mean(axis=1)
