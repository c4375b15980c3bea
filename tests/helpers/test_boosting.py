import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import (
    GridSearchCV,
)

from isl_helpers import StumpBoostingRegressor, load
from isl_helpers.models import boosting


def make_data(seed):
    rng = np.random.default_rng(seed)
    X = np.column_stack([rng.normal(size=(80, 3)).astype(np.float32), rng.integers(5, size=80)])
    return X, np.sin(2 * X[:, 0]) + X[:, 3] + rng.normal(size=80)


@pytest.mark.parametrize(
    ("learning_rate", "expected"),
    [(0.1, [0.0685006965, 0.2632048392]), (0.01, [0.1486895504, 0.2809799365])],
)
def test_training_and_test_errors_equal_gbm(learning_rate, expected):
    hitters = load("Hitters").dropna()
    X, y = pd.get_dummies(hitters.drop(columns="Salary"), drop_first=True), np.log(hitters.Salary)
    model = StumpBoostingRegressor(learning_rate, 1000).fit(X[:200], y[:200])
    errors = (model.predict(X) - y) ** 2
    np.testing.assert_allclose([errors[:200].mean(), errors[200:].mean()], expected, rtol=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_stages_and_importances_equal_scikit_learn(seed):
    X, y = make_data(seed)
    settings = {"learning_rate": 0.1 + seed / 6, "n_estimators": 40, "min_samples_leaf": 4 + seed}
    actual = StumpBoostingRegressor(**settings).fit(X, y)
    expected = GradientBoostingRegressor(max_depth=1, **settings).fit(X, y)
    np.testing.assert_allclose(list(actual.staged_predict(X)), list(expected.staged_predict(X)))
    np.testing.assert_allclose(actual.predict(X), expected.predict(X))
    np.testing.assert_allclose(actual.feature_importances_, expected.feature_importances_)


@pytest.mark.parametrize("seed", range(4))
def test_fit_is_invariant_to_row_order_monotone_maps_and_cache_size(seed, monkeypatch):
    X, y = make_data(seed)
    expected = StumpBoostingRegressor().fit(X, y).predict(X)
    monkeypatch.setattr(boosting, "MAX_CACHE_BYTES", 0)
    model = StumpBoostingRegressor().fit(np.exp(X[::-1]), 1e-9 * y[::-1])
    np.testing.assert_allclose(1e9 * model.predict(np.exp(X)), expected)
    errors = [np.mean((1e-9 * y - stage) ** 2) for stage in model.staged_predict(np.exp(X))]
    assert (np.diff(errors) < 0).all()


def test_tied_splits_use_the_first_column():
    X, y = make_data(0)
    model = StumpBoostingRegressor(n_estimators=500).fit(np.hstack([X, -X, X]), y)
    assert model.feature_importances_[:4].sum() == pytest.approx(1)


def test_value_on_a_threshold_goes_right():
    model = StumpBoostingRegressor(1, 1, 1).fit([[0], [2]], [0, 10])
    np.testing.assert_allclose(model.predict([[0.99], [1]]), [0, 10], atol=1e-12)


def test_constant_response_is_predicted_exactly():
    X, _ = make_data(0)
    assert (StumpBoostingRegressor().fit(X, np.full(80, 2.0)).predict(X) == 2).all()


def test_grid_search_selects_the_better_learning_rate():
    search = GridSearchCV(StumpBoostingRegressor(), {"learning_rate": [1e-4, 0.1]}, cv=3)
    assert search.fit(*make_data(0)).best_params_ == {"learning_rate": 0.1}


@pytest.mark.parametrize(
    "settings", [{"learning_rate": 0}, {"n_estimators": 0.5}, {"min_samples_leaf": 41}]
)
def test_invalid_setting_is_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        StumpBoostingRegressor(**settings).fit(*make_data(0))


def test_reordered_columns_raise_value_error():
    X, y = make_data(0)
    table = pd.DataFrame(X, columns=list("abcd"))
    with pytest.raises(ValueError, match="fitted on"):
        StumpBoostingRegressor().fit(table, y).predict(table.iloc[:, ::-1])
