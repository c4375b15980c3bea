"""Matrix completion by iterated SVD (chapter 12). The R and Python labs write the same loop."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from isl_helpers import RRandom
from notebook_functions import load_notebook_function
from tables import build_folded_table, load_table

TITLE = "Matrix completion, College, ranks 1-8"
SCALES = (1, 10)
TOLERANCE = 1e-6
LABS_NOTE = "same call"

complete_matrix = load_notebook_function("ch12_exercises", "complete_matrix", np=np)


def build_table(scale: int) -> pd.DataFrame:
    table = build_folded_table(load_table("College", "Outstate"), scale)
    X = table.drop(columns=["y", "fold"])
    is_missing = RRandom(1).runif(X.size).reshape(X.shape) < 0.1
    return ((X - X.mean()) / X.std()).mask(is_missing).join(table[["y", "fold"]])


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    return [complete_matrix(X.to_numpy(), rank)[1]["observed MSE"] for rank in range(1, 9)]
