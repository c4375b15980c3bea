"""Validation of the statsmodels fits that the summaries and diagnostic plots take."""

from collections.abc import Sequence

import numpy as np
lazy from statsmodels.base.model import LikelihoodModelResults

from isl_helpers._validation import RANK_TOLERANCE

LEAST_SQUARES_MODELS = ("OLS", "WLS")


def validate_fit(fit: LikelihoodModelResults, model_names: Sequence[str], remedy: str) -> str:
    """The class name of the fit's model, if it is in `model_names` and has full rank."""
    if not (hasattr(fit, "model") and hasattr(fit, "params")):
        raise ValueError(
            f"fit must be the result of a statsmodels model's fit(), got {type(fit).__name__}"
        )
    # Names, not isinstance: GEE subclasses GLM, for example, and has other standard errors.
    model, model_name = fit.model, type(fit.model).__name__
    if type(fit).__name__.startswith(("Regularized", "L1")) or hasattr(fit, "regularized"):
        raise ValueError("fit is regularized, so it has no valid standard errors; use fit.params")
    if model_name not in model_names:
        raise ValueError(
            f"fit must come from one of {', '.join(model_names)}, got {model_name}; {remedy}"
        )
    if model.exog is None:
        raise ValueError("fit has no design matrix; fit an intercept with a column of ones")
    for attribute in {"WLS": ["weights"], "GLM": ["var_weights"]}.get(model_name, []):
        if not (weights := np.asarray(getattr(model, attribute))).all():
            raise ValueError(
                f"fit has a weight of 0 in row {weights.argmin()}, which statsmodels counts in "
                "the degrees of freedom and R does not; drop the rows with weight 0"
            )
    row_count, coefficient_count = model.exog.shape
    if row_count < coefficient_count:
        raise ValueError(
            f"fit is rank deficient: {row_count} rows for {coefficient_count} coefficients"
        )
    residual_norms = np.abs(np.linalg.qr(model.exog, mode="r").diagonal())
    is_redundant = residual_norms <= RANK_TOLERANCE * np.linalg.norm(model.exog, axis=0)
    if is_redundant.any():
        raise ValueError(
            f"fit is rank deficient: column {model.exog_names[is_redundant.argmax()]!r} is "
            "collinear with the columns before it, so the coefficients are not determined"
        )
    # statsmodels' pseudoinverse is not scale invariant, and drops small singular values.
    rank = model.df_model + 1 if model_name == "GLM" else getattr(model, "rank", None)
    if rank is not None and rank < coefficient_count:
        raise ValueError(
            f"fit has numerical rank {rank} for {coefficient_count} coefficients, because its "
            "columns differ too much in scale; standardize them, or use orthogonal polynomials"
        )
    return model_name


def check_residual_df(fit: LikelihoodModelResults, minimum: int) -> None:
    if fit.df_resid < minimum:
        raise ValueError(
            f"fit has {fit.df_resid:g} residual degrees of freedom, and at least {minimum} are "
            "required; add rows or drop predictors"
        )
