"""Predictions from Bayesian additive regression trees."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
lazy from ISLP.bart import BART
lazy from ISLP.bart.tree import Tree

from isl_helpers._parallel import parallel_map
from isl_helpers._validation import (
    check_row_alignment,
    get_fitted_names,
    validate_features,
    validate_integer,
    validate_prediction_features,
    validate_vector,
)
from isl_helpers.models._bart_sampler import run_chain


def predict_with_bart(
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_test: ArrayLike,
    seeds: Iterable[int] = (1, 2),
    num_trees: int = 200,
    burnin: int = 100,
    ndraw: int = 500,
) -> np.ndarray:
    """Run one chain per seed with the priors of R's BART, and return each one's predictions."""
    training_values, names = validate_features(X_train, "X_train")
    response = validate_vector(y_train, "y_train")
    check_row_alignment(X_train=X_train, y_train=y_train)
    test_values = validate_prediction_features(X_test, names, "X_test", reorder=True)
    if np.ptp(response) == 0:
        raise ValueError(f"y_train is constant at {response[0]:g}, so BART cannot scale it")
    if not (is_varying := np.ptp(training_values, axis=0) > 0).any():
        raise ValueError("every column of X_train is constant, so no tree can split")
    if not isinstance(seeds, Iterable) or not (seed_list := list(seeds)):
        raise ValueError(f"seeds must hold one integer per chain, got {seeds!r}")
    seed_list = [validate_integer("seeds", seed) for seed in seed_list]
    run_seeded_chain = partial(
        run_chain,
        training_values[:, is_varying],
        response,
        test_values[:, is_varying],
        validate_integer("num_trees", num_trees, low=1),
        validate_integer("burnin", burnin),
        validate_integer("ndraw", ndraw, low=1),
    )
    return np.array(parallel_map(run_seeded_chain, seed_list, "Running BART's chains"))


def bart_predict(model: BART, X: ArrayLike) -> np.ndarray:
    """`model.predict(X)`, vectorized over the rows."""
    if not hasattr(model, "trees_sample_"):
        raise ValueError(f"model must be a fitted BART from ISLP.bart, got {type(model).__name__}")
    names = get_fitted_names(model, model.variable_inclusion_.shape[1])
    values = validate_prediction_features(X, names)

    def predict_subtree(tree: Tree, index: int) -> np.ndarray | float:
        node = tree[index]
        if index in tree.idx_leaf_nodes:
            return node.value
        return np.where(
            values[:, node.idx_split_variable] <= node.split_value,
            predict_subtree(tree, node.get_idx_left_child()),
            predict_subtree(tree, node.get_idx_right_child()),
        )

    total = np.zeros(len(values))
    for draw in model.trees_sample_:
        for tree in draw:
            total += predict_subtree(tree, 0)
    return model._inverse(total / len(model.trees_sample_))
