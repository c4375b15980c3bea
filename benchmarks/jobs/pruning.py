"""A classification tree, pruned by cross-validation (chapter 8 and the homework)."""

import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import entropy
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.tree import DecisionTreeClassifier

from isl_helpers import RRandom, cv_prune, fit_r_tree
from tables import build_folded_table, load_table

TITLE = "Tree with CV pruning, OJ"
SCALES = (1, 10)
TOLERANCE = 0.05  # the labs prune by entropy, and the libraries break ties differently


def build_table(scale: int) -> pd.DataFrame:
    table = load_table("OJ", "Purchase")
    return build_folded_table(table.iloc[RRandom(445).sample(len(table), 800)], scale)


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    path = cv_prune(fit_r_tree(X, y, "classification", random_state=445), X, y, folds)
    return [path["leaves"].max(), path["cv_errors"].min()]


def run_labs(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    tree = DecisionTreeClassifier(
        criterion="entropy",
        min_samples_split=10,
        min_samples_leaf=5,
        min_impurity_decrease=0.01 * entropy(y.value_counts(), base=2),
        random_state=445,
    ).fit(X, y)
    grid = {"ccp_alpha": tree.cost_complexity_pruning_path(X, y).ccp_alphas}
    search = GridSearchCV(tree, grid, cv=PredefinedSplit(folds)).fit(X, y)
    return [tree.get_n_leaves(), (1 - search.best_score_) * len(y)]
