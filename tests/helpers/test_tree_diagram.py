import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from isl_helpers import draw_tree, load


def get_root_rule(tree):
    return draw_tree(tree).texts[-1].get_text()


@pytest.mark.parametrize(
    ("values", "threshold"),
    [
        ([1999, 2000], "1999.5"),
        ([-0.1, 0.11], "0.005"),
        ([0.4828, 0.4829], "0.48285"),
        ([1e6, 1e6 + 1], "1000000.5"),
    ],
)
def test_threshold_is_exact_and_short(values, threshold):
    tree = DecisionTreeRegressor().fit(pd.DataFrame({"Year": values}), [0, 1])
    assert get_root_rule(tree) == f"Year\n≤ {threshold}"


def test_threshold_separates_the_rows_as_the_tree_does():
    rng, ax = np.random.default_rng(0), plt.subplots()[1]
    for _ in range(100):
        low = np.float32(rng.normal() * 10.0 ** rng.integers(-6, 9))
        high = low + max(np.spacing(abs(low)), np.float32(2e-7)) * np.float32(rng.integers(2, 5))
        tree = DecisionTreeRegressor().fit([[low], [high]], [0, 1])
        threshold = float(draw_tree(tree, ax=ax).texts[-1].get_text().split("≤")[1])
        assert float(low) <= threshold < float(high)


def test_categorical_split_lists_the_levels_that_go_left():
    X = pd.DataFrame({"size": 1.0, "shelf": pd.Categorical(list("abcd") * 5)})
    tree = DecisionTreeClassifier(categorical_features="from_dtype").fit(X, [0, 1, 1, 0] * 5)
    assert X.shelf[tree.apply(X) == 1].unique().tolist() == ["a", "d"]
    assert get_root_rule(tree) == "shelf\nin {a, d}"


@pytest.mark.parametrize(
    ("y", "rule"),
    [([0, 0, 0, 0, 1], "X1\nis not missing"), ([0, 1, 1, 1, 0], "X1\n≤ 1.5\nor missing")],
)
def test_rule_shows_the_direction_of_missing_values(y, rule):
    assert get_root_rule(DecisionTreeClassifier().fit(np.c_[[1, 2, 3, 4, np.nan]], y)) == rule


def test_labels_are_literal_text():
    tree = DecisionTreeClassifier().fit(pd.DataFrame({"$_$": [0, 1]}), ["$^$", "b"])
    ax = draw_tree(tree)
    ax.figure.draw_without_rendering()
    assert ax.texts[0].get_text() == "$^$ 100%\nn = 1"


def test_invalid_arguments_raise_before_drawing():
    X = pd.DataFrame({"a": [0, 1], "b": [1, 3]})
    tree = DecisionTreeRegressor().fit(X, [0, 1])
    for arguments, message in [
        ([DecisionTreeRegressor()], "fitted decision tree"),
        ([DecisionTreeRegressor().fit(X, X)], "one response"),
        ([tree, ["a"]], "1 names, the tree has 2"),
        ([tree, ["b", "a"]], "fitted on"),
    ]:
        with pytest.raises(ValueError, match=message):
            draw_tree(*arguments)
    assert not plt.get_fignums()


def test_categorical_rule_omits_levels_that_cannot_reach_the_node():
    carseats = load("Carseats")
    tree = DecisionTreeRegressor(categorical_features="from_dtype")
    texts = draw_tree(tree.fit(carseats[["ShelveLoc"]], carseats.Sales)).texts
    rules = [text.get_text() for text in texts if "{" in text.get_text()]
    assert rules == ["ShelveLoc\nin {Bad}", "ShelveLoc\nin {Bad, Medium}"]
