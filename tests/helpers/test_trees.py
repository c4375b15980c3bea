import pandas as pd
import pytest

from isl_helpers import fit_r_tree, load


def test_classification_tree_equals_r():
    oj = load("OJ")
    X = pd.get_dummies(oj.drop(columns="Purchase"), drop_first=True)
    tree = fit_r_tree(X, oj.Purchase, "classification")
    assert (tree.get_n_leaves(), (tree.predict(X) != oj.Purchase).sum()) == (8, 175)


def test_regression_tree_stops_at_one_percent_of_the_root_deviance():
    boston = load("Boston")
    tree = fit_r_tree(boston.drop(columns="medv"), boston.medv, "regression")
    assert tree.min_impurity_decrease == pytest.approx(0.01 * boston.medv.var(ddof=0))
    assert tree.get_n_leaves() == 9


def test_settings_override_the_defaults():
    cars = load("mtcars")
    assert fit_r_tree(cars.wt, cars.mpg, "regression", max_depth=1).get_n_leaves() == 2
    with pytest.raises(ValueError, match="kind must be"):
        fit_r_tree(cars.wt, cars.mpg, "forest")
