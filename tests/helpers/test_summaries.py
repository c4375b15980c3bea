import numpy as np
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import Ridge
from statsmodels.genmod.families import Binomial, Gamma, Gaussian, Poisson, links

from isl_helpers import (
    coefficient_table,
    column_summary,
    load,
    plot_diagnostics,
    regression_summary,
)

CARS = load("mtcars")


def test_regression_summary_shows_what_r_shows():
    text = repr(regression_summary(smf.ols("mpg ~ hp + wt + cyl", load("mtcars")).fit()))
    for shown in ["min -3.929", "-3.167", "2.5115 on 28", "0.84315", "0.82634", "50.171 on 3"]:
        assert shown in text


@pytest.mark.filterwarnings("ignore:.*rank")
def test_regression_summary_refuses_collinear_columns():
    with pytest.raises(ValueError, match="rank deficient"):
        regression_summary(smf.ols("mpg ~ wt + I(2 * wt)", load("mtcars")).fit())


def test_column_summary_covers_numbers_and_levels():
    summary = column_summary(load("Hitters"))
    assert summary.loc["Salary", ["missing", "50%"]].tolist() == [59, 425]
    assert summary.loc["League", "levels"] == "A: 175, N: 147"


# Expected values are from R 4.5: rse, R², adjusted R², F and its numerator df.
@pytest.mark.parametrize(
    ("table", "formula", "weight_column", "expected"),
    [
        ("Auto", "mpg ~ 0 + C(origin)", None, [6.396235724, 0.93349636, 0.93298348, 1820.1013, 3]),
        ("mtcars", "mpg ~ 0 + wt", None, [11.26887815, 0.71966037, 0.71061715, 79.580154, 1]),
        ("mtcars", "mpg ~ wt", "hp", [35.4197312, 0.69772511, 0.68764928, 69.24741, 1]),
        ("mtcars", "mpg ~ 0 + C(cyl) + wt", "hp", [27.674874, 0.98692939, 0.98506216, 528.5527, 4]),
        ("mtcars", "mpg ~ 1", None, [6.026948052, 0, 0, np.nan, 0]),
    ],
)
def test_regression_summary_equals_r(table, formula, weight_column, expected):
    data = load(table)
    options = {"weights": data[weight_column]} if weight_column else {}
    model = (smf.wls if weight_column else smf.ols)(formula, data, **options)
    summary = regression_summary(model.fit())
    actual = [summary.rse, summary.r_squared, summary.adj_r_squared, summary.f, summary.model_df]
    np.testing.assert_allclose(actual, expected, rtol=1e-7)


def fit_glm(formula, family, **options):
    return smf.glm(formula, CARS, family=family).fit(tol=1e-13, **options)


@pytest.mark.parametrize(
    ("fit_model", "statistic", "std_error", "p"),
    [
        (lambda: smf.wls("mpg ~ wt", CARS, weights=CARS.hp).fit(), "t", 0.54903271, 2.7431222e-9),
        (lambda: fit_glm("mpg ~ wt", Gaussian()), "t", 0.55910105, 1.2939587e-10),
        (lambda: fit_glm("mpg ~ wt", Gamma(links.Log())), "t", 0.025748465, 1.6333671e-11),
        (lambda: fit_glm("carb ~ wt", Poisson()), "z", 0.10417211, 0.021999413),
        (lambda: fit_glm("carb ~ wt", Poisson(), scale="X2"), "t", 0.094983689, 0.017619095),
        (lambda: fit_glm("am ~ wt", Binomial(links.Probit())), "z", 0.71972855, 0.0017070705),
        (lambda: smf.poisson("carb ~ wt", CARS).fit(disp=0), "z", 0.10417211, 0.021999413),
        (lambda: smf.logit("am ~ wt", CARS).fit(disp=0), "z", 1.4365277, 0.005091642),
        (
            lambda: smf.phreg("mpg ~ wt", CARS, CARS.vs, ties="efron").fit(),
            "z",
            0.6237034,
            0.003651545,
        ),
    ],
)
def test_coefficient_table_equals_r(fit_model, statistic, std_error, p):
    row = coefficient_table(fit_model()).loc["wt"]
    expected = [std_error, row.estimate / std_error, p]
    np.testing.assert_allclose(row[["std_error", statistic, "p"]], expected, rtol=1e-5)


def test_multinomial_table_has_a_row_per_class_and_term():
    fit = smf.mnlogit("gear ~ wt", CARS).fit(disp=0)
    table = coefficient_table(fit)
    assert table.index.tolist() == [(c, term) for c in "45" for term in ("Intercept", "wt")]
    assert table.loc[("4", "wt"), "estimate"] == fit.params.loc["wt", 0]
    assert table.loc[("5", "Intercept"), "std_error"] == fit.bse.loc["Intercept", 1]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("helper", [coefficient_table, regression_summary, plot_diagnostics])
@pytest.mark.parametrize(
    ("fit_model", "message"),
    [
        (lambda: smf.ols("mpg ~ wt", CARS), "model's fit.*got OLS"),
        (lambda: Ridge().fit(CARS[["wt"]], CARS.mpg), "got Ridge"),
        (lambda: smf.ols("mpg ~ wt + I(2 * wt)", CARS).fit(), r"'I\(2 \* wt\)' is collinear"),
        (lambda: smf.ols("mpg ~ I(wt * 1e20)", CARS).fit(), "numerical rank 1"),
        (lambda: smf.ols("mpg ~ wt + hp", CARS[:2]).fit(), "2 rows for 3 coefficients"),
        (lambda: smf.ols("mpg ~ wt", CARS[:2]).fit(), "0 residual degrees"),
        (lambda: smf.ols("mpg ~ wt", CARS).fit_regularized(alpha=1), "regularized"),
        (lambda: smf.ols("mpg ~ wt", CARS).fit_regularized(alpha=1, refit=True), "regularized"),
        (lambda: smf.logit("am ~ wt", CARS).fit_regularized(alpha=1, disp=0), "regularized"),
        (lambda: smf.wls("mpg ~ wt", CARS, weights=CARS.am).fit(), "weight of 0 in row 3"),
        (lambda: smf.quantreg("mpg ~ wt", CARS).fit(), "got QuantReg"),
        (lambda: smf.rlm("mpg ~ wt", CARS).fit(), "got RLM"),
        (lambda: smf.probit("am ~ wt", CARS).fit(disp=0), "got Probit"),
        (lambda: smf.gee("mpg ~ wt", "cyl", CARS).fit(), "got GEE"),
        (lambda: smf.mixedlm("mpg ~ wt", CARS, groups="cyl").fit(), "got MixedLM"),
    ],
)
def test_unsupported_fit_raises_value_error(helper, fit_model, message):
    with pytest.raises(ValueError, match=message):
        helper(fit_model())


def test_robust_errors_appear_only_in_the_coefficient_table():
    fit = smf.ols("mpg ~ wt", CARS).fit(cov_type="HC3")
    np.testing.assert_allclose(coefficient_table(fit).std_error, fit.HC3_se)
    with pytest.raises(ValueError, match="cov_type='HC3'"):
        regression_summary(fit)


@pytest.mark.parametrize("helper", [regression_summary, plot_diagnostics])
def test_least_squares_helpers_reject_a_glm(helper):
    with pytest.raises(ValueError, match="OLS, WLS, got GLM"):
        helper(fit_glm("am ~ wt", Binomial()))
