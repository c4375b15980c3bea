"""K-means with 50 starts for each of K = 2 to 6 (chapter 12)."""

import pandas as pd
from numpy.typing import ArrayLike
from sklearn.cluster import KMeans

from tables import build_folded_table, load_table

TITLE = "K-means, Hitters, K = 2-6, 50 starts"
SCALES = (1, 50)
TOLERANCE = 0.01  # the starts differ, and R uses the Hartigan-Wong algorithm
LABS_NOTE = "same call"


def build_table(scale: int) -> pd.DataFrame:
    table = load_table("Hitters", "Salary")
    return build_folded_table((table - table.mean()) / table.std(), scale)


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    points = X.to_numpy()
    return [
        KMeans(n_clusters=K, n_init=50, random_state=0).fit(points).inertia_ for K in range(2, 7)
    ]
