import numpy as np
import pytest
import statsmodels.formula.api as smf

from isl_helpers import load, plot_diagnostics


def test_diagnostics_plot_externally_studentized_residuals():
    fit = smf.ols("mpg ~ wt", load("mtcars")).fit()
    influence = fit.get_influence()
    expected = influence.hat_matrix_diag, influence.resid_studentized_external
    np.testing.assert_allclose(plot_diagnostics(fit)[1, 1].lines[0].get_data(), expected)


def test_weighted_diagnostics_equal_r():
    cars = load("mtcars")
    axes = plot_diagnostics(smf.wls("mpg ~ wt", cars, weights=cars.hp).fit())
    leverage, studentized = axes[1, 1].lines[0].get_data()
    np.testing.assert_allclose(leverage[:3], [0.04432741052, 0.03406145944, 0.05140837904])
    np.testing.assert_allclose(studentized[:3], [-0.30861124713, 0.03864478742, -0.16642247747])


def test_unit_is_not_parsed_as_mathtext():
    axes = plot_diagnostics(smf.ols("mpg ~ wt", load("mtcars")).fit(), unit="$_ per $")
    axes[0, 0].figure.draw_without_rendering()
    assert axes[0, 0].get_ylabel() == "Residual ($_ per $)"


@pytest.mark.parametrize(
    ("formula", "message"), [("mpg ~ C(carb)", "leverage 1"), ("I(2 * wt) ~ wt", "fit is exact")]
)
def test_undefined_residuals_raise_value_error(formula, message):
    with pytest.raises(ValueError, match=message):
        plot_diagnostics(smf.ols(formula, load("mtcars")).fit())
