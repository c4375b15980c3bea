"""A smoothing spline at 16 degrees of freedom, and one chosen by LOOCV (chapter 7)."""

import pandas as pd
from numpy.typing import ArrayLike

from isl_helpers import fit_smoothing_spline
from tables import build_folded_table, load_table

TITLE = "Smoothing spline, Boston, fixed df and LOOCV"
SCALES = (1, 100)
TOLERANCE = 0.02  # the LOOCV curve is flat near its minimum
LABS_NOTE = "needs pygam"


def build_table(scale: int) -> pd.DataFrame:
    # Nearly equal knots make R's fit ill-conditioned, so the resampled values are rounded too.
    return build_folded_table(load_table("Boston", "medv", ["lstat"]), scale).round({"lstat": 2})


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    fits = [fit_smoothing_spline(X["lstat"], y, df) for df in (16, None)]
    return [value for fit in fits for value in fit.predict([5, 10, 15, 20, 25])]
