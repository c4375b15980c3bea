"""Forward stepwise selection (chapter 6 and the homework)."""

import pandas as pd
import statsmodels.api as sm
from ISLP.models import ModelSpec, Stepwise, sklearn_selection_path
from numpy.typing import ArrayLike

from isl_helpers import forward_stepwise
from tables import build_folded_table, load_table

TITLE = "Forward stepwise, College"
SCALES = (1, 100)
TOLERANCE = 1e-6


def build_table(scale: int) -> pd.DataFrame:
    return build_folded_table(load_table("College", "Outstate"), scale)


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    return forward_stepwise(X, y)["rss"]


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    specification = ModelSpec(X.columns, intercept=True).fit(X)
    strategy = Stepwise.fixed_steps(specification, X.shape[1], direction="forward")
    fitted = sklearn_selection_path(sm.OLS, strategy).fit(X, y).predict(X)
    return ((y.to_numpy()[:, None] - fitted[:, 1:]) ** 2).sum(axis=0)
