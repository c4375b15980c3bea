"""Pruning a classification tree on its count of errors, as R's `prune.misclass` does."""

import copy
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
lazy from sklearn import config_context
lazy from sklearn.tree import DecisionTreeClassifier
lazy from sklearn.utils.class_weight import compute_sample_weight

from isl_helpers._validation import (
    Folds,
    check_row_alignment,
    get_fitted_names,
    get_fold_indices,
    validate_labels,
    validate_prediction_features,
)

LEAF, NO_SPLIT = -1, -2  # scikit-learn's sentinel values
ALPHA_TOLERANCE = 1e-9

type Features = np.ndarray | pd.DataFrame


def prune_path(tree: DecisionTreeClassifier, X: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """The weakest-link sequence of subtrees, largest first.

    Columns: `leaves`; `errors` on X and y; `alpha`, the training errors added per leaf removed
    (R's k); and `tree`, the subtree as an ordinary fitted classifier.
    """
    return _build_path(tree, *_validate_inputs(tree, X, y))


def cv_prune(
    tree: DecisionTreeClassifier, X: ArrayLike, y: ArrayLike, folds: Folds
) -> pd.DataFrame:
    """`prune_path` with a column `cv_errors`, as R's `cv.tree(FUN = prune.misclass)`.

    Each fold regrows the tree with the same settings and prunes it at the path's alphas.
    """
    features, labels = _validate_inputs(tree, X, y)
    fold_indices = get_fold_indices(folds, X, y)
    _check_training_data(tree, features, labels)
    path = _build_path(tree, features, labels)
    if tree.class_weight is None:
        labels = tree.classes_.searchsorted(labels)  # integers fit much faster than text
    path_alphas, settings = path["alpha"].to_numpy(), tree.get_params()

    def count_held_out_errors(rows: np.ndarray) -> np.ndarray:
        training_rows = np.delete(np.arange(len(labels)), rows)
        with config_context(skip_parameter_validation=True):
            fold_tree = type(tree)(**copy.deepcopy(settings)).fit(
                features.take(training_rows, axis=0),
                labels[training_rows],
                check_input=_is_categorical(tree),
            )
        alphas, split_masks = zip(*_iterate_pruning_sequence(fold_tree), strict=True)
        errors = _count_errors(fold_tree, split_masks, features.take(rows, axis=0), labels[rows])
        return errors[np.searchsorted(alphas, path_alphas + ALPHA_TOLERANCE, side="right") - 1]

    with ThreadPoolExecutor(2) as pool:
        path.insert(2, "cv_errors", sum(pool.map(count_held_out_errors, fold_indices.values())))
    return path


def _is_categorical(tree: DecisionTreeClassifier) -> bool:
    """Whether the tree encodes categorical columns itself, and so needs the original table."""
    return tree.is_categorical_ is not None


def _validate_inputs(
    tree: DecisionTreeClassifier, X: ArrayLike, y: ArrayLike
) -> tuple[Features, np.ndarray]:
    if not (hasattr(tree, "tree_") and hasattr(tree, "classes_") and tree.n_outputs_ == 1):
        raise ValueError(
            f"tree must be a fitted DecisionTreeClassifier with one response, got {tree!r}"
        )
    if _is_categorical(tree):
        features = X if isinstance(X, pd.DataFrame) else np.asarray(X)
    else:
        values = validate_prediction_features(X, get_fitted_names(tree, tree.n_features_in_))
        features = np.ascontiguousarray(values, dtype=np.float32)
    labels = validate_labels(y)
    check_row_alignment(X=X, y=y)
    if unknown := set(labels.tolist()) - set(tree.classes_.tolist()):
        raise ValueError(f"y contains labels not in tree.classes_: {unknown}")
    return features, labels


def _check_training_data(tree: DecisionTreeClassifier, X: Features, y: np.ndarray) -> None:
    """Reject a tree that the folds cannot regrow, since it does not store its sample weights."""
    is_leaf = tree.tree_.children_left == LEAF
    leaves = tree.apply(X, check_input=_is_categorical(tree))
    row_weights = None if tree.class_weight is None else compute_sample_weight(tree.class_weight, y)
    expected = np.bincount(leaves, row_weights, minlength=len(is_leaf))[is_leaf]
    actual = tree.tree_.weighted_n_node_samples[is_leaf]
    if not np.allclose(actual / actual.sum(), expected / expected.sum(), rtol=1e-9, atol=0):
        raise ValueError(
            "The leaves of tree do not match X and y: it was fitted on other rows, or with an "
            "unequal sample_weight. Pass its training rows, and use class_weight to weight classes."
        )


def _build_path(tree: DecisionTreeClassifier, X: Features, y: np.ndarray) -> pd.DataFrame:
    alphas, split_masks = zip(*_iterate_pruning_sequence(tree), strict=True)
    return pd.DataFrame(
        {
            "leaves": np.sum(split_masks, axis=1) + 1,
            "errors": _count_errors(tree, split_masks, X, y),
            "alpha": alphas,
            "tree": [_build_subtree(tree, is_split) for is_split in split_masks],
        }
    )


def _count_errors(
    tree: DecisionTreeClassifier, split_masks: Sequence[np.ndarray], X: Features, y: np.ndarray
) -> np.ndarray:
    """The errors on X and y of each subtree, from one traversal of the full tree."""
    nodes = tree.tree_
    left, right = nodes.children_left, nodes.children_right
    # The extra column counts labels that a fold's training rows lack.
    codes = np.where(y[:, None] == tree.classes_, np.arange(tree.n_classes_), -1)
    counts = np.zeros((nodes.node_count, tree.n_classes_ + 1), dtype=int)
    np.add.at(counts, (tree.apply(X, check_input=_is_categorical(tree)), codes.max(axis=1)), 1)
    for node in np.flatnonzero(left != LEAF)[::-1]:
        counts[node] = counts[left[node]] + counts[right[node]]
    errors = counts.sum(axis=1) - counts[np.arange(len(counts)), nodes.value[:, 0].argmax(axis=1)]
    return errors[0] + np.array(split_masks) @ (errors[left] + errors[right] - errors)


def _iterate_pruning_sequence(tree: DecisionTreeClassifier) -> Iterator[tuple[float, np.ndarray]]:
    """Each subtree's alpha, and a mask of the nodes that it still splits."""
    nodes = tree.tree_
    left, right = nodes.children_left.tolist(), nodes.children_right.tolist()
    # Rescaled to a mean weight of 1, so that alpha counts rows whatever the weights sum to.
    weights = nodes.weighted_n_node_samples
    row_counts = weights * (nodes.n_node_samples[0] / weights[0])
    own_errors = (row_counts * (1 - nodes.value[:, 0].max(axis=1))).round(7)
    is_split, alpha = nodes.children_left != LEAF, -np.inf
    while True:
        yield alpha, is_split.copy()
        splits = np.flatnonzero(is_split)
        if not splits.size:
            return
        # Children are numbered after their parents, so one backward pass totals each branch.
        errors, leaves = own_errors.tolist(), [1] * nodes.node_count
        for node in splits[::-1].tolist():
            errors[node] = errors[left[node]] + errors[right[node]]
            leaves[node] = leaves[left[node]] + leaves[right[node]]
        cost = (own_errors - errors)[splits] / (np.array(leaves)[splits] - 1)
        alpha = max(float(cost.min()), 0.0)
        is_split[splits[cost <= alpha + ALPHA_TOLERANCE]] = False
        for node in splits.tolist():
            if not is_split[node]:
                is_split[left[node]] = is_split[right[node]] = False


def _build_subtree(tree: DecisionTreeClassifier, is_split: np.ndarray) -> DecisionTreeClassifier:
    # scikit-learn has no way to edit a tree, so a copy is rebuilt from its pickled state.
    build, arguments, state = tree.tree_.__reduce__()
    nodes = state["nodes"].copy()
    keep = np.arange(len(nodes)) == 0
    keep[nodes["left_child"][is_split]] = keep[nodes["right_child"][is_split]] = True
    new_indices = keep.cumsum() - 1
    for side in ("left_child", "right_child"):
        nodes[side] = np.where(is_split, new_indices[nodes[side]], LEAF)
    nodes["split_kind"][~is_split] = LEAF
    nodes["feature"][~is_split] = nodes["threshold"][~is_split] = NO_SPLIT
    subtree = copy.copy(tree)
    subtree.tree_ = build(*arguments)
    subtree.tree_.__setstate__(
        {
            "max_depth": tree.tree_.compute_node_depths()[keep].max() - 1,
            "node_count": keep.sum(),
            "nodes": nodes[keep],
            "values": state["values"][keep],
        }
    )
    return subtree
