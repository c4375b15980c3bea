"""Bootstrap standard errors of a least squares line (chapter 5)."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from numpy.typing import ArrayLike

from isl_helpers import RRandom
from notebook_functions import load_notebook_function
from tables import build_folded_table, load_table

TITLE = "Bootstrap of a line, Auto, 1,000 resamples"
SCALES = (1, 100)
TOLERANCE = 0.1  # two standard errors from independent sets of 1,000 resamples differ by about 3%
RESAMPLE_COUNT = 1000

fit_line = load_notebook_function("ch05_resampling", "fit_line", np=np)


def build_table(scale: int) -> pd.DataFrame:
    return build_folded_table(load_table("Auto", "mpg", ["horsepower"]), scale)


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    horsepower, mpg = X["horsepower"].to_numpy(), y.to_numpy()
    resamples = RRandom(1).iterate_resamples(len(y), RESAMPLE_COUNT)
    lines = [fit_line(horsepower[indices], mpg[indices]) for indices in resamples]
    return np.std(lines, axis=0, ddof=1)


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    design, response, rng = sm.add_constant(X.to_numpy()), y.to_numpy(), np.random.default_rng(0)
    resamples = (rng.choice(len(y), len(y)) for _ in range(RESAMPLE_COUNT))
    lines = [sm.OLS(response[rows], design[rows]).fit().params for rows in resamples]
    return np.std(lines, axis=0, ddof=1)
