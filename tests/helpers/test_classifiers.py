import numpy as np
import pandas as pd
import pytest

from isl_helpers import fit_knn, fit_lda, fit_naive_bayes, fit_qda, load


# The posterior probabilities of row 0, from MASS::lda, MASS::qda and e1071::naiveBayes.
@pytest.mark.parametrize(
    ("fit_classifier", "expected"),
    [
        (fit_lda, [0.786742030654841, 0.153888542967521, 0.0593694263776379]),
        (fit_qda, [0.99454793334333, 0.00544979453950884, 2.27211716122509e-06]),
        (fit_naive_bayes, [0.98704263274107, 0.0129426282823382, 1.47389765921338e-05]),
    ],
)
def test_three_class_posteriors_equal_r(fit_classifier, expected):
    auto = load("Auto")
    X = auto[["mpg", "weight", "year"]]
    np.testing.assert_allclose(fit_classifier(X, auto.origin).predict_proba(X)[0], expected)


def test_two_class_lda_gives_the_counts_of_table_4_5():
    default = load("Default")
    X = pd.get_dummies(default[["balance", "student"]], drop_first=True)
    is_flagged = fit_lda(X, default.default).predict_proba(X)[:, 1] > 0.2
    assert pd.crosstab(is_flagged, default.default).to_numpy().tolist() == [[9432, 138], [235, 195]]


@pytest.mark.parametrize("k", [1, 4, 25, 60])
def test_knn_counts_every_tied_neighbor(k):
    rng = np.random.default_rng(k)
    X, y = rng.integers(4, size=(60, 2)), rng.integers(3, size=60)
    distances = ((X[:, None] - X) ** 2).sum(axis=2)
    votes = (distances <= np.sort(distances)[:, [k - 1]]) @ np.eye(3)[y]
    actual = fit_knn(X / 10, y, k, standardize=False).predict_proba(X / 10)
    np.testing.assert_allclose(actual, votes / votes.sum(axis=1, keepdims=True))


@pytest.mark.parametrize(
    ("fit_classifier", "message"),
    [
        (lambda X, y: fit_lda(X.assign(copy=X.wt), y), "'copy' of X is constant or collinear"),
        (lambda X, y: fit_qda(X.assign(am=y), y), "'am' .* within class 0"),
        (lambda X, y: fit_naive_bayes(X.assign(am=y), y), "'am' of X is constant within class 0"),
        (lambda X, y: fit_lda(X, y * 0), "two classes"),
        (lambda X, y: fit_knn(X, y, 33), r"k must be an integer in \[1, 32\]"),
    ],
)
def test_invalid_arguments_raise_value_error(fit_classifier, message):
    cars = load("mtcars")
    with pytest.raises(ValueError, match=message):
        fit_classifier(cars[["wt", "hp"]], cars.am)
