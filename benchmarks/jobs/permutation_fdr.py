"""A permutation estimate of the false discovery rate of two-sample t-tests (chapter 13)."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from isl_helpers import RRandom, load
from notebook_functions import load_notebook_function
from tables import build_folded_table

TITLE = "Permutation FDR, NCI60, 2,000 genes × 1,000 permutations"
SCALES = (1, 10)
TOLERANCE = 1e-4  # rounding can move a statistic across a cutoff
PERMUTATION_COUNT = 1000
CUTOFFS = [2, 2.5, 3]

compute_permuted_t = load_notebook_function("ch13_multiple_testing", "compute_permuted_t", np=np)


def build_table(scale: int) -> pd.DataFrame:
    """The rows of the first group, which has `y` equal to 1, come first."""
    cell_lines = load("NCI60")
    is_first_group = cell_lines["cancer_type"].isin(["NSCLC", "RENAL", "OVARIAN", "COLON"])
    table = cell_lines.filter(like="gene_").iloc[:, :2000].assign(y=is_first_group.astype(float))
    return build_folded_table(table, scale).sort_values("y", ascending=False, kind="stable")


def draw_permutations(row_count: int) -> np.ndarray:
    rng = RRandom(1)
    return np.array([rng.sample(row_count) for _ in range(PERMUTATION_COUNT)])


def compute_t(values: np.ndarray, n_x: int) -> np.ndarray:
    return stats.ttest_ind(values[:n_x], values[n_x:]).statistic


def estimate_fdr(observed_t: np.ndarray, permuted_t: np.ndarray) -> ArrayLike:
    return [
        np.sum(abs(permuted_t) >= cutoff) / PERMUTATION_COUNT / np.sum(abs(observed_t) >= cutoff)
        for cutoff in CUTOFFS
    ]


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    values, n_x = X.to_numpy(), int(y.sum())
    permuted_t = compute_permuted_t(values, draw_permutations(len(y)), n_x)
    return estimate_fdr(compute_t(values, n_x), permuted_t)


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    """One `ttest_ind` call per permutation. The lab makes one per permutation and gene."""
    values, n_x = X.to_numpy(), int(y.sum())
    permuted_t = np.array([compute_t(values[rows], n_x) for rows in draw_permutations(len(y))])
    return estimate_fdr(compute_t(values, n_x), permuted_t)
