"""Short, stable summaries of a table and of a fitted model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
lazy from scipy.special import fdtrc, stdtr
lazy from statsmodels.base.model import LikelihoodModelResults
lazy from statsmodels.regression.linear_model import RegressionResults

from isl_helpers._fit_validation import LEAST_SQUARES_MODELS, check_residual_df, validate_fit
from isl_helpers.plotting.style import format_number

# The models whose standard errors equal those of R's lm, gls, glm, multinom and coxph.
COEFFICIENT_MODELS = (*LEAST_SQUARES_MODELS, "GLS", "GLM", "Logit", "Poisson", "MNLogit", "PHReg")
UNIT_DISPERSION_FAMILIES = ("Binomial", "Poisson", "NegativeBinomial")


def column_summary(table: pd.DataFrame, quantiles: tuple = (0.25, 0.5, 0.75)) -> pd.DataFrame:
    """A row per column: counts, mean, sd (divisor n - 1), extremes and quantiles.

    Columns that are not numbers get the counts of their commonest levels instead.
    """
    summary = pd.DataFrame({"missing": table.isna().sum(), "unique": table.nunique()})
    numbers = table.select_dtypes("number")
    if numbers.shape[1]:
        statistics = numbers.describe(percentiles=list(quantiles)).T
        summary = summary.join(statistics.drop(columns="count").rename(columns={"std": "sd"}))
    levels = {}
    for name in table.columns.difference(numbers.columns, sort=False):
        counts = table[name].value_counts(sort=False).sort_values(ascending=False, kind="stable")
        shown = [f"{level}: {count}" for level, count in counts.head(5).items()]
        levels[name] = ", ".join(shown + ["others"] * (len(counts) > 5))
    if levels:
        summary["levels"] = [levels.get(name, "") for name in summary.index]
    return summary


def coefficient_table(fit: LikelihoodModelResults) -> pd.DataFrame:
    """Estimate, standard error, t or z, and p of a statsmodels fit, as R's `summary` has them."""
    model_name = validate_fit(fit, COEFFICIENT_MODELS, "use fit.summary()")
    index = pd.Index(fit.model.exog_names)
    if model_name == "MNLogit":
        classes = list(fit.model._ynames_map.values())[1:]
        index = pd.MultiIndex.from_product([classes, index], names=["class", "term"])
    use_t = fit.use_t or _has_estimated_dispersion(fit, model_name)
    if use_t:
        check_residual_df(fit, 1)
    estimates, errors, statistics, p = (
        np.ravel(values, order="F") for values in (fit.params, fit.bse, fit.tvalues, fit.pvalues)
    )
    if not (is_finite := np.isfinite(errors)).all():
        raise ValueError(
            f"fit has no finite standard error for {index[is_finite.argmin()]!r}; "
            "check that it converged"
        )
    if use_t and not fit.use_t:
        p = 2 * stdtr(fit.df_resid, -np.abs(statistics))
    columns = {"estimate": estimates, "std_error": errors, "t" if use_t else "z": statistics}
    return pd.DataFrame(columns | {"p": p}, index=index)


def _has_estimated_dispersion(fit: LikelihoodModelResults, model_name: str) -> bool:
    """Whether R would use t. statsmodels uses z for every GLM."""
    if model_name != "GLM" or fit.cov_type != "nonrobust":
        return False
    if fit.model.scaletype is None:
        return type(fit.model.family).__name__ not in UNIT_DISPERSION_FAMILIES
    return isinstance(fit.model.scaletype, str)


@dataclass(frozen=True, repr=False)
class RegressionSummary:
    """What R's `summary(lm(...))` shows."""

    response: str
    residual_quantiles: pd.Series
    coefficients: pd.DataFrame
    rse: float
    residual_df: int
    r_squared: float
    adj_r_squared: float
    f: float
    model_df: int
    f_p: float

    def __repr__(self) -> str:
        quantiles = ", ".join(
            f"{name} {format_number(value)}" for name, value in self.residual_quantiles.items()
        )
        lines = [
            f"Response: {self.response}",
            f"Residuals: {quantiles}\n",
            self.coefficients.to_string(float_format=format_number) + "\n",
            f"Residual standard error {format_number(self.rse)} on {self.residual_df} degrees of "
            "freedom",
            f"R² {format_number(self.r_squared)}, adjusted R² {format_number(self.adj_r_squared)}",
        ]
        if self.model_df:
            degrees = f"{self.model_df} and {self.residual_df} degrees of freedom"
            lines.append(f"F {format_number(self.f)} on {degrees}, p {format_number(self.f_p)}")
        return "\n".join(lines)


def regression_summary(fit: RegressionResults) -> RegressionSummary:
    """R's summary of a statsmodels least-squares fit, with no timestamp."""
    validate_fit(fit, LEAST_SQUARES_MODELS, "use coefficient_table(fit) or fit.summary()")
    check_residual_df(fit, 1)
    if fit.cov_type != "nonrobust":
        raise ValueError(
            f"fit has cov_type={fit.cov_type!r}, which R's summary of lm lacks; "
            "use coefficient_table(fit)"
        )
    # R centers only when the design has an intercept column. statsmodels also centers when
    # dummy variables sum to one.
    intercept_count = int((np.ptp(fit.model.exog, axis=0) == 0).any())
    fitted = np.asarray(fit.fittedvalues)
    weights = np.broadcast_to(fit.model.weights, fitted.shape)
    model_df, residual_df = len(fit.params) - intercept_count, int(fit.df_resid)
    deviations = fitted - intercept_count * np.average(fitted, weights=weights)
    model_ss = weights @ deviations**2 if model_df else 0.0
    r_squared = model_ss / (model_ss + fit.ssr)
    f = model_ss / model_df / fit.scale if model_df else np.nan
    quantiles = np.quantile(fit.wresid, [0, 0.25, 0.5, 0.75, 1])
    return RegressionSummary(
        response=fit.model.endog_names,
        residual_quantiles=pd.Series(quantiles, ["min", "q1", "median", "q3", "max"]),
        coefficients=coefficient_table(fit),
        rse=float(np.sqrt(fit.scale)),
        residual_df=residual_df,
        r_squared=float(r_squared),
        adj_r_squared=float(1 - (1 - r_squared) * (model_df + residual_df) / residual_df),
        f=float(f),
        model_df=model_df,
        f_p=float(fdtrc(model_df, residual_df, f)),
    )
