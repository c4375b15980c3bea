"""Best subset selection (chapter 6). The labs use l0bnb, which solves a penalized problem."""

import pandas as pd
from numpy.typing import ArrayLike

from isl_helpers import best_subsets
from tables import build_folded_table, load_table

TITLE = "Best subsets, Hitters"
SCALES = (1, 100)
TOLERANCE = 1e-6
LABS_NOTE = "no equivalent"


def build_table(scale: int) -> pd.DataFrame:
    return build_folded_table(load_table("Hitters", "Salary"), scale)


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    return best_subsets(X, y)["rss"]
