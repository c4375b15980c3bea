"""Pruning against a search over every subtree, on seeded random problems."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

from isl_helpers import cv_prune, load, prune_path


def make_fitted_tree(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(120, 3)) * [1e-3, 1, 1e6], columns=list("abc"))
    X["twin"] = 2 * X.b
    y = np.array(list("pqr"))[np.digitize(X.b + rng.normal(size=120), [0, 1][: 1 + seed % 2])]
    return DecisionTreeClassifier(min_samples_leaf=1 + seed % 5, random_state=0).fit(X, y), X, y


def find_minimum_errors(tree, X, y):
    """The fewest errors that any subtree makes, by its number of leaves."""
    nodes, members = tree.tree_, tree.decision_path(X).toarray().astype(bool)

    def search_subtree(node):
        labels = y[members[:, node]]
        best = {1: len(labels) - np.unique(labels, return_counts=True)[1].max()}
        if nodes.children_left[node] >= 0:
            right = search_subtree(nodes.children_right[node])
            for i, left_errors in search_subtree(nodes.children_left[node]).items():
                for j, right_errors in right.items():
                    best[i + j] = min(best.get(i + j, len(y)), left_errors + right_errors)
        return best

    return search_subtree(0)


@pytest.mark.parametrize("seed", range(20))
def test_path_holds_the_optimal_subtree_for_every_penalty(seed):
    tree, X, y = make_fitted_tree(seed)
    before = export_text(tree, max_depth=99)
    path, best = prune_path(tree, X, y), find_minimum_errors(tree, X, y)
    assert path.leaves.iloc[[0, -1]].tolist() == [tree.get_n_leaves(), 1]
    assert (path.alpha.diff().dropna() > 0).all()
    for row in path.itertuples():
        assert row.errors == best[row.leaves] == (row.tree.predict(X) != y).sum()
        assert export_text(row.tree, max_depth=99).count("class:") == row.leaves
    for penalty in np.arange(0.013, 50, 0.17):
        optimal = min(best, key=lambda leaves: best[leaves] + penalty * leaves)
        assert path[path.alpha <= penalty].leaves.iloc[-1] == optimal
    assert export_text(tree, max_depth=99) == before


@pytest.mark.parametrize("seed", range(4))
def test_cross_validation_equals_a_plain_loop(seed):
    tree, X, y = make_fitted_tree(seed)
    folds = np.arange(len(y)) % 4
    path, expected = cv_prune(tree, X, y, folds), 0
    for held in (folds == fold for fold in range(4)):
        own = prune_path(clone(tree).fit(X[~held], y[~held]), X[~held], y[~held])
        pruned = [own[own.alpha <= alpha + 1e-9].tree.iloc[-1] for alpha in path.alpha]
        expected += np.array([(subtree.predict(X[held]) != y[held]).sum() for subtree in pruned])
    assert path.cv_errors.tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("make_invalid_arguments", "message"),
    [
        (lambda t, X, y: (DecisionTreeClassifier(), X, y), "fitted DecisionTreeClassifier"),
        (lambda t, X, y: (DecisionTreeRegressor().fit(X, X.b), X, y), "DecisionTreeClassifier"),
        (lambda t, X, y: (t, X.iloc[:, ::-1], y), "fitted on"),
        (lambda t, X, y: (t, X.assign(a=np.nan), y), "'a' of X has missing"),
        (lambda t, X, y: (t, X, y[1:]), "Unequal lengths"),
        (lambda t, X, y: (t, X, [None, *y[1:]]), "y has missing values"),
    ],
)
def test_invalid_arguments_raise_value_error(make_invalid_arguments, message):
    with pytest.raises(ValueError, match=message):
        prune_path(*make_invalid_arguments(*make_fitted_tree(0)))


@pytest.mark.parametrize("class_weight", [None, {"p": 1, "q": 3}])
def test_uniform_sample_weights_do_not_change_the_path(class_weight):
    tree, X, y = make_fitted_tree(4)
    tree, folds = tree.set_params(class_weight=class_weight).fit(X, y), np.arange(len(y)) % 4
    weighted_tree = clone(tree).fit(X, y, sample_weight=np.full(len(y), 1 / 128))
    expected, actual = (
        cv_prune(t, X, y, folds).drop(columns="tree") for t in (tree, weighted_tree)
    )
    pd.testing.assert_frame_equal(actual, expected)
    assert actual.cv_errors.nunique() > 1


def test_cross_validation_rejects_a_tree_that_it_cannot_regrow():
    tree, X, y = make_fitted_tree(4)
    weighted_tree = clone(tree).fit(X, y, sample_weight=np.arange(1, 121))
    for arguments in [(weighted_tree, X, y), (tree, X[:60], y[:60])]:
        with pytest.raises(ValueError, match="other rows, or with an unequal sample_weight"):
            cv_prune(*arguments, KFold(4))


def test_categorical_tree_is_pruned_on_its_own_encoding():
    auto = load("Auto")
    X, y = auto[["cylinders", "year"]].astype("category"), auto.mpg > 23
    tree = DecisionTreeClassifier(categorical_features="from_dtype", max_depth=3, random_state=0)
    path = cv_prune(tree.fit(X, y), X, y, KFold(3))
    assert path.errors.tolist() == [(subtree.predict(X) != y).sum() for subtree in path.tree]
    assert path.cv_errors[0] == (cross_val_predict(tree, X, y, cv=KFold(3)) != y).sum()


def test_class_absent_from_a_training_fold_counts_as_an_error():
    X, y = np.arange(6.0)[:, None], np.array(list("aabbcc"))
    assert set(cv_prune(DecisionTreeClassifier().fit(X, y), X, y, y).cv_errors) == {6}
