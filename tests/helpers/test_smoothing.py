import numpy as np
import pandas as pd
import pytest
from scipy.interpolate import make_smoothing_spline

from isl_helpers import RRandom, fit_gam, fit_smoothing_spline, load


def test_spline_equals_r():
    wage = load("Wage")
    spline = fit_smoothing_spline(wage.age, wage.wage, df=16)
    expected = [32.01666, 59.05195, 118.27892, 88.61134, 74.95350]
    np.testing.assert_allclose(spline.predict([10, 18, 40, 80, 90]), expected, rtol=1e-4)
    assert spline.df == pytest.approx(16)


def test_leave_one_out_selects_the_df_of_figure_7_8():
    wage = load("Wage")
    spline = fit_smoothing_spline(wage.age, wage.wage)
    assert spline.df == pytest.approx(6.82, abs=0.005)
    assert spline.loocv_error == pytest.approx(1593.3839)


@pytest.mark.parametrize("seed", range(5))
def test_spline_and_its_loocv_error_equal_scipy(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0.2, 1, 20).cumsum()
    y = np.sin(x) + rng.normal(size=20)
    spline = fit_smoothing_spline(x, y, df=rng.uniform(3, 12))
    expected = make_smoothing_spline(x, y, lam=spline.penalty)
    grid = np.linspace(x[0], x[-1], 50)
    np.testing.assert_allclose(spline.predict(grid), expected(grid), atol=1e-8)
    leverage = make_smoothing_spline(x, np.eye(20), lam=spline.penalty)(x).diagonal()
    assert spline.loocv_error == pytest.approx(np.mean(((y - expected(x)) / (1 - leverage)) ** 2))


def test_spline_is_stable_on_many_irregular_knots():
    x = np.random.default_rng(0).random(5000)
    spline = fit_smoothing_spline(x, 3 * x + 1, df=10)
    assert spline.df == pytest.approx(10)
    np.testing.assert_allclose(spline.fitted_values, 3 * x + 1, atol=1e-7)


def test_gam_equals_r():
    wage = load("Wage")
    X = pd.get_dummies(wage[["year", "age", "education"]], drop_first=True)
    gam = fit_gam(X, wage.wage, {"year": 4, "age": 5})
    assert (gam.rss / 3000, gam.residual_df) == pytest.approx((1229.9235, 2986))
    assert gam.nonlinearity_tests.p["year"] == pytest.approx(0.35369, abs=5e-4)
    np.testing.assert_allclose(gam.predict(X.iloc[:, ::-1]), gam.fitted_values, rtol=1e-7)
    np.testing.assert_allclose(gam.predict_terms(X).mean(), 0, atol=1e-8)


def test_gam_with_one_term_is_a_smoothing_spline():
    cars = load("mtcars")
    expected = fit_smoothing_spline(cars.wt, cars.mpg, df=5).fitted_values
    np.testing.assert_allclose(fit_gam(cars[["wt"]], cars.mpg, {"wt": 4}).fitted_values, expected)


@pytest.mark.parametrize(
    ("fit_model", "message"),
    [
        (lambda cars: fit_smoothing_spline(cars.cyl, cars.mpg), "4 distinct values"),
        (lambda cars: fit_smoothing_spline(cars.wt, cars.mpg, df=1), r"df must be .* \[2, 29\]"),
        (lambda cars: fit_gam(cars[["wt"]], cars.mpg, {"hp": 3}), "smooth_df names"),
        (lambda cars: fit_gam(cars[["wt", "hp"]], cars.mpg, {"wt": 20, "hp": 20}), "too few"),
    ],
)
def test_invalid_arguments_raise_value_error(fit_model, message):
    with pytest.raises(ValueError, match=message):
        fit_model(load("mtcars"))


def test_gam_on_college_equals_r():
    college = load("College").assign(Private=lambda table: table.Private == "Yes")
    smooth = [
        "Expend",
        "Room.Board",
        "perc.alumni",
        "Terminal",
        "Grad.Rate",
        "Personal",
        "S.F.Ratio",
    ]
    X, y = college[["Private", *smooth]], college.Outstate
    train, test = RRandom(445).split_rows(777, 466)
    gam = fit_gam(X.iloc[train], y.iloc[train], dict.fromkeys(smooth, 4))
    assert np.mean((gam.predict(X.iloc[test]) - y.iloc[test]) ** 2) == pytest.approx(3.3e6, abs=5e3)
    assert gam.nonlinearity_tests.p["S.F.Ratio"] == pytest.approx(0.0049, abs=5e-5)
