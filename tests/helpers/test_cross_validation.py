import numpy as np
import pytest

from helpers.regression_problems import compute_refit_residuals, make_ill_conditioned_data
from isl_helpers import cv_error, cv_residuals, load


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("k", [2, 7, None])
def test_cross_validation_equals_refitting(seed, k):
    X, y = make_ill_conditioned_data(seed)
    labels = np.random.default_rng(seed).permutation(len(y)) % (k or len(y))
    expected = np.empty(len(y))
    for label in set(labels):
        expected[labels == label] = compute_refit_residuals(X, y, labels != label, labels == label)
    folds = labels if k else None
    np.testing.assert_allclose(cv_residuals(X, y, folds), expected, atol=1e-5)
    assert cv_error(X, y, folds) == pytest.approx(np.mean(expected**2), rel=1e-6)


@pytest.mark.parametrize("folds", [None, np.arange(30)])
def test_a_row_of_extreme_leverage_keeps_its_precision(folds):
    x, y = np.random.default_rng(0).normal(size=(2, 30))
    x[0] = 1e9
    expected = compute_refit_residuals(x[:, None], y, slice(1, None), [0])[0]
    assert cv_residuals(x, y, folds)[0] == pytest.approx(expected, rel=1e-9)


def test_raw_powers_give_the_error_that_r_gets_with_poly():
    auto = load("Auto")
    powers = auto.horsepower.to_numpy(float)[:, None] ** np.arange(1, 11)
    assert cv_error(powers, auto.mpg) == pytest.approx(19.49093, abs=1e-5)


def test_fold_labels_may_have_any_type():
    X, y = make_ill_conditioned_data(1)
    folds = np.arange(len(y)) % 3
    for labels in [folds * 10 + 1, np.array(list("abc"))[folds], list(folds)]:
        assert cv_error(X, y, labels) == cv_error(X, y, folds)
