"""An additive model with three smooth terms and their F tests (chapter 7 and the homework)."""

import pandas as pd
from numpy.typing import ArrayLike

from isl_helpers import fit_gam
from tables import build_folded_table, load_table

TITLE = "GAM, Boston, 3 smooth and 2 linear terms"
SCALES = (1, 100)
TOLERANCE = 0.01  # R matches each term's degrees of freedom approximately
LABS_NOTE = "needs pygam"
SMOOTH_DF = {"lstat": 4, "rm": 4, "dis": 4}


def build_table(scale: int) -> pd.DataFrame:
    # Nearly equal knots make R's fit ill-conditioned, so the resampled values are rounded too.
    table = load_table("Boston", "medv", [*SMOOTH_DF, "ptratio", "chas"])
    return build_folded_table(table, scale).round(2)


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    fit = fit_gam(X, y, SMOOTH_DF)
    return [fit.rss, *fit.fitted_values[:20]]
