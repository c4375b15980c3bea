"""`bart_predict` against ISLP's `predict`, and the sampler against an exact posterior."""

from collections import Counter

import numpy as np
import pytest
from ISLP.bart import BART
from joblib import parallel_config
from scipy import stats

from isl_helpers import bart_predict, load, predict_with_bart
from isl_helpers.models._bart_sampler import Tree


def fit_model(seed):
    rng = np.random.default_rng(seed)
    # Whole numbers put many rows exactly on a threshold.
    X = np.column_stack([rng.integers(4, size=90), rng.normal(size=(90, 2)) * [1, 1e6]])
    y = X[:, 0] * np.sin(X[:, 1]) + rng.normal(size=90)
    return BART(num_trees=8, burnin=5, ndraw=6, random_state=seed).fit(X[:60], y[:60]), X[60:]


@pytest.mark.parametrize("seed", range(5))
def test_predictions_are_identical(seed):
    model, X = fit_model(seed)
    np.testing.assert_array_equal(bart_predict(model, X), model.predict(X))


def test_invalid_arguments_raise_value_error():
    model, X = fit_model(0)
    with pytest.raises(ValueError, match="fitted BART"):
        bart_predict(BART(), X)
    with pytest.raises(ValueError, match="2 columns, the model has 3"):
        bart_predict(model, X[:, :2])
    with pytest.raises(ValueError, match="missing"):
        bart_predict(model, X * np.nan)


def predict_in_process(*arguments, **settings):
    with parallel_config(backend="sequential"):
        return predict_with_bart(*arguments, **{"num_trees": 20, "ndraw": 50} | settings)


def test_chains_match_test_columns_by_name():
    cars = load("mtcars")
    X = cars[["wt", "hp"]]
    expected = predict_in_process(X.to_numpy(), cars.mpg.to_numpy(), X.to_numpy())
    np.testing.assert_array_equal(predict_in_process(X, cars.mpg, X[["hp", "wt"]]), expected)
    assert expected.shape == (2, 32)
    with pytest.raises(ValueError, match="X_test has columns"):
        predict_with_bart(X, cars.mpg, cars[["wt", "disp"]])


def test_predictions_follow_the_units_of_y_and_ignore_a_constant_column():
    cars = load("mtcars")
    X = cars[["wt", "hp"]]
    expected = 1000 * predict_in_process(X, cars.mpg, X) + 7
    X = X.assign(constant=3)
    np.testing.assert_allclose(predict_in_process(X, 1000 * cars.mpg + 7, X), expected)


def test_chains_recover_an_interaction_on_new_rows():
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, size=(600, 4))
    f = 2 * (X[:, 0] > 0) * X[:, 1]
    y = f + rng.normal(scale=0.3, size=600)
    predictions = predict_in_process(X[:400], y[:400], X[400:]).mean(axis=0)
    # The best additive function has an MSE of 1/3.
    assert np.mean((predictions - f[400:]) ** 2) < 0.05


def test_tree_updates_sample_the_exact_posterior():
    """One tree on a predictor with three levels has five shapes, whose odds have a closed form."""
    rng, x = np.random.default_rng(0), np.repeat([0, 1, 2], 5)
    y = 0.9 * (x - 1) + rng.normal(size=15)
    root, child, grandchild = 0.95, 0.95 / 4, 0.95 / 9
    # Each split takes one of two cutpoints, and three leaves arise in two orders.
    priors = {
        (15,): 1 - root,
        (5, 10): root / 2 * (1 - child) ** 2,
        (10, 5): root / 2 * (1 - child) ** 2,
        (5, 5, 5): 2 * root / 2 * child / 2 * (1 - child) * (1 - grandchild) ** 2,
    }
    weights = []
    for sizes, prior in priors.items():
        leaves = np.repeat(range(len(sizes)), sizes)
        covariance = np.eye(15) + 0.5 * (leaves[:, None] == leaves)
        weights.append(prior * stats.multivariate_normal(cov=covariance).pdf(y))

    tree, residuals, counts, step_count = Tree(15, 15), y.copy(), Counter(), 200_000
    for cutpoint_draw, *uniforms in rng.random((step_count, 4)).tolist():
        tree.update(residuals, x > (cutpoint_draw < 0.5), uniforms, (1, 0.5), rng)
        counts[tuple(Counter(tree.leaf_indices.tolist()).values())] += 1
    frequencies = [counts[sizes] / step_count for sizes in priors]
    np.testing.assert_allclose(frequencies, np.divide(weights, sum(weights)), atol=0.01)
    np.testing.assert_allclose(residuals, y - np.take(tree.values, tree.leaf_indices))


@pytest.mark.parametrize(
    ("X", "y", "settings", "message"),
    [
        ([1, 2], [3, 3], {}, "y_train is constant"),
        ([1, 1], [3, 4], {}, "every column of X_train is constant"),
        ([1, 2], [3, 4], {"seeds": []}, "seeds must hold"),
        ([1, 2], [3, 4], {"ndraw": 0}, "ndraw must be"),
    ],
)
def test_invalid_chain_arguments_raise_value_error(X, y, settings, message):
    with pytest.raises(ValueError, match=message):
        predict_with_bart(X, y, X, **settings)
