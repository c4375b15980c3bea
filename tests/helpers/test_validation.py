import numpy as np
import pandas as pd
import pytest
from ISLP.models import ModelSpec
from sklearn.model_selection import (
    KFold,
    LeaveOneOut,
    RepeatedKFold,
    ShuffleSplit,
    TimeSeriesSplit,
)
from sklearn.tree import DecisionTreeClassifier

from isl_helpers import (
    StumpBoostingRegressor,
    backward_stepwise,
    best_subsets,
    cv_error,
    cv_path,
    cv_prune,
    fit_gam,
    fit_knn,
    fit_lda,
    fit_naive_bayes,
    fit_qda,
    fit_r_tree,
    fit_smoothing_spline,
    forward_stepwise,
    lasso_path,
    load,
    path_errors,
    predict_with_bart,
    prune_path,
    ridge_path,
)

pytestmark = pytest.mark.filterwarnings("ignore:ModelSpec will move:FutureWarning")

SEARCHES = [forward_stepwise, backward_stepwise, best_subsets]


@pytest.mark.parametrize("helper", [cv_error, *SEARCHES])
@pytest.mark.parametrize(
    ("column", "message"),
    [
        (lambda X: X.wt.where(X.wt > 2), "'bad' of X has missing"),
        (lambda X: X.hp.astype("Int64").where(X.wt > 2), "'bad' of X has missing"),
        (lambda X: X.wt * np.inf, "'bad' of X has missing or infinite"),
        (lambda X: X.hp.astype(str), "'bad' of X holds numbers as text"),
        (lambda X: 0.1, "'bad' is constant or collinear"),
        (lambda X: X.wt * 1e6 - X.hp / 3, "'bad' is constant or collinear"),
    ],
)
def test_invalid_column_is_named(helper, column, message):
    cars = load("mtcars")
    with pytest.raises(ValueError, match=message):
        helper(cars[["wt", "hp"]].assign(bad=column), cars.mpg)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: cv_error(X, y[1:]), "32 rows but y has 31"),
        (lambda X, y: cv_error(X, y.where(y > 15)), "'mpg' of y has missing"),
        (lambda X, y: cv_error(X, y, [0, 1]), "folds has 2"),
        (lambda X, y: cv_error(X, y, 10), "one label per row"),
        (lambda X, y: cv_error(X, y, np.zeros(32)), "training set empty"),
        (lambda X, y: cv_error(X, y, X.am.where(y > 15)), "missing"),
        (lambda X, y: cv_error(X, y, pd.Categorical(X.am, [0, 1, 2])), "Fold 2 is empty"),
        (lambda X, y: cv_error(X, y, X.am), "without fold 1: column 'am'"),
        (lambda X, y: cv_error(X.assign(one=np.arange(32) == 4), y), "without row 4: column 'one'"),
        (lambda X, y: cv_error(X[:2], y[:2]), "2 rows for 3 coefficients"),
        (lambda X, y: forward_stepwise(X[:3], y[:3]), "two more rows"),
        (lambda X, y: forward_stepwise(X, X.wt * 3), "fitted exactly"),
        (lambda X, y: ridge_path(X, y, [-1]), "positive"),
        (lambda X, y: path_errors(ridge_path(X, y, [1]), X[["am", "wt"]], y), "fitted on"),
        (lambda X, y: best_subsets(np.random.default_rng(0).random((32, 26)), y), "at most 25"),
    ],
)
def test_invalid_arguments_raise_value_error(call, message):
    cars = load("mtcars")
    with pytest.raises(ValueError, match=message):
        call(cars[["wt", "am"]], cars.mpg)


def fit_auto_tree(X, y):
    return DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)


# Each entry calls a helper on X and a 0/1 response, and returns numbers to compare.
HELPER_CALLS = {
    "cv_error": cv_error,
    "forward_stepwise": lambda X, y: forward_stepwise(X, y).rss,
    "backward_stepwise": lambda X, y: backward_stepwise(X, y).rss,
    "best_subsets": lambda X, y: best_subsets(X, y).rss,
    "ridge_path": lambda X, y: ridge_path(X, y, [1]),
    "lasso_path": lambda X, y: lasso_path(X, y, [0.01]),
    "path_errors": lambda X, y: path_errors(ridge_path(X, np.asarray(y), [1]), X, y),
    "cv_path": lambda X, y: cv_path(ridge_path, X, y, [1], KFold(3)),
    "prune_path": lambda X, y: prune_path(fit_auto_tree(X, y), X, y).errors,
    "cv_prune": lambda X, y: cv_prune(fit_auto_tree(X, y), X, y, KFold(3)).errors,
    "fit_r_tree": lambda X, y: fit_r_tree(X, y, "regression").predict(X),
    "fit_lda": lambda X, y: fit_lda(X, y).predict_proba(X),
    "fit_qda": lambda X, y: fit_qda(X, y).predict_proba(X),
    "fit_naive_bayes": lambda X, y: fit_naive_bayes(X, y).predict_proba(X),
    "fit_knn": lambda X, y: fit_knn(X, y, 5).predict_proba(X),
    "fit_gam": lambda X, y: fit_gam(X, y, {"weight": 3}).predict(X),
    "boosting": lambda X, y: StumpBoostingRegressor().fit(X, y).predict(X),
}


@pytest.fixture(scope="module")
def auto():
    return load("Auto").reset_index(drop=True)


@pytest.mark.parametrize("name", HELPER_CALLS)
def test_every_helper_applies_the_same_input_rules(name, auto):
    call, X, y = HELPER_CALLS[name], auto[["horsepower", "weight"]], (auto.mpg > 23).astype(int)
    design = ModelSpec(["horsepower", "weight"], intercept=True).fit_transform(auto)
    np.testing.assert_allclose(call(design, y), call(X, y))
    with pytest.raises(ValueError, match=r"different order. Align them with y.loc\[X.index\]"):
        call(X.sort_values("weight"), y)
    with pytest.raises(ValueError, match="'cylinders' of X is categorical"):
        call(X.assign(cylinders=auto.cylinders.astype("category")), y)


def test_aligned_rows_and_encoded_categories_give_the_expected_errors(auto):
    X = auto[["horsepower", "weight", "year"]].sort_values("weight")
    assert cv_error(X, auto.mpg.loc[X.index]) == pytest.approx(11.90, abs=0.005)
    assert cv_error(X, auto.mpg.loc[X.index].to_numpy()) == pytest.approx(11.90, abs=0.005)
    dummies = pd.get_dummies(auto.cylinders.astype("category"), drop_first=True)
    assert cv_error(dummies, auto.mpg) == pytest.approx(22.55, abs=0.005)


@pytest.mark.parametrize(
    "call",
    [
        lambda X, y, other: cv_error(X, y, other),
        lambda X, y, other: cv_path(ridge_path, X, y, [1], other),
        lambda X, y, other: cv_prune(fit_auto_tree(X, y), X, y, other),
        lambda X, y, other: fit_smoothing_spline(X.weight, other),
        lambda X, y, other: predict_with_bart(X, other, X),
    ],
)
def test_misaligned_series_raises_value_error(call, auto):
    with pytest.raises(ValueError, match="different order"):
        call(auto[["weight"]], auto.origin, auto.year.sort_values(ascending=False))


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        (["130", "?", "150", "95", "88", "70"], r"na_values=\['\?'\]"),
        (["1", "2", "3", "4", "5", "6"], "pd.to_numeric"),
        (["1,5", "2,5", "3", "4,1", "5", "6,2"], "decimal="),
        (["$1,200", "$300", "$45", "$9", "$10", "$11"], "remove the symbols"),
        (list("abcdef"), "make it the index"),
        (pd.date_range("2020", periods=6), "count of days"),
        (list("ababab"), "pd.get_dummies"),
    ],
)
def test_text_column_gets_the_advice_for_its_cause(values, advice):
    with pytest.raises(ValueError, match=f"'column' of X .*{advice}") as error:
        cv_error(pd.DataFrame({"column": values}), range(6))
    assert ("get_dummies" in str(error.value)) == (advice == "pd.get_dummies")


def test_splitter_equals_its_fold_labels(auto):
    X, y = auto[["weight"]], auto.mpg
    assert cv_error(X, y, KFold(4)) == cv_error(X, y, np.arange(392) // 98)
    assert cv_error(X, y, LeaveOneOut()) == pytest.approx(cv_error(X, y))


@pytest.mark.parametrize(
    "splitter", [ShuffleSplit(random_state=0), TimeSeriesSplit(), RepeatedKFold(random_state=0)]
)
def test_splitter_that_is_not_a_partition_raises_value_error(splitter, auto):
    with pytest.raises(ValueError, match="hold out each row once"):
        cv_error(auto[["weight"]], auto.mpg, splitter)


def test_path_has_one_intercept_column(auto):
    design = ModelSpec(["weight"], intercept=True).fit_transform(auto)
    assert ridge_path(design, auto.mpg, [1]).columns.tolist() == ["intercept", "weight"]
    with pytest.raises(ValueError, match="'intercept' of X is not a column of ones"):
        ridge_path(design.assign(intercept=auto.year), auto.mpg, [1])


def test_masked_values_are_missing():
    with pytest.raises(ValueError, match="missing"):
        cv_error(np.ma.masked_equal([1, 2, -999, 4, 5], -999), range(5))
