"""A scatterplot matrix of 10 columns, saved as a PNG (chapters 2 and 3)."""

import io

import matplotlib.pyplot as plt
import pandas as pd
from numpy.typing import ArrayLike

from isl_helpers import scatter_matrix, use_style
from tables import build_folded_table, load_table

TITLE = "Scatterplot matrix, College"
SCALES = (1, 10)
TOLERANCE = None


def build_table(scale: int) -> pd.DataFrame:
    table = load_table("College", "Outstate")
    return build_folded_table(table[[*table.columns[:10], "y"]], scale)


def render_figure() -> None:
    plt.gcf().savefig(io.BytesIO(), format="png")  # plt.savefig would draw it once more
    plt.close()


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    use_style()
    scatter_matrix(X)
    render_figure()
    return []


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    pd.plotting.scatter_matrix(X, figsize=(11, 11))
    render_figure()
    return []
