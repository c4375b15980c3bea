"""Residual plots of a statsmodels fit."""

import numpy as np
lazy import matplotlib.pyplot as plt
lazy from scipy.special import ndtri
lazy from statsmodels.nonparametric.smoothers_lowess import lowess
lazy from statsmodels.regression.linear_model import RegressionResults

from isl_helpers._fit_validation import LEAST_SQUARES_MODELS, check_residual_df, validate_fit
from isl_helpers.plotting.style import COLORS

MAX_LEVERAGE = 1 - 1e-10


def plot_diagnostics(fit: RegressionResults, unit: str = "") -> np.ndarray:
    """R's four diagnostic plots, with externally studentized residuals. `unit` is that of y."""
    validate_fit(fit, LEAST_SQUARES_MODELS, "these plots assume a least-squares fit")
    check_residual_df(fit, 2)
    fitted, residuals = np.asarray(fit.fittedvalues), np.asarray(fit.resid)
    leverage = (np.linalg.qr(fit.model.wexog).Q ** 2).sum(axis=1)
    if leverage.max() > MAX_LEVERAGE:
        raise ValueError(
            f"Row {leverage.argmax()} of fit has leverage 1, so it has no studentized residual; "
            "it may be the only row in its category"
        )
    if np.sqrt(fit.ssr) <= 1e-14 * np.linalg.norm(fit.model.wendog):
        raise ValueError("fit is exact, so its residuals are only rounding error")
    internal = np.asarray(fit.wresid) / np.sqrt(fit.ssr / fit.df_resid * (1 - leverage))
    # statsmodels refits n times for this.
    remaining_df = np.maximum(fit.df_resid - internal**2, np.finfo(float).eps)
    studentized = internal * np.sqrt((fit.df_resid - 1) / remaining_df)
    normal = ndtri((np.arange(len(fitted)) + 0.5) / len(fitted))
    unit = f" ({unit})" if unit else ""
    fit_label, t_label = f"Fitted value{unit}", "Studentized residual"
    panels = [
        ("Residuals against fit", fitted, fit_label, residuals, f"Residual{unit}"),
        ("Normal Q-Q", normal, "Normal quantile", np.sort(studentized), t_label),
        ("Scale-location", fitted, fit_label, np.abs(studentized) ** 0.5, f"√|{t_label}|"),
        ("Residuals against leverage", leverage, "Leverage", studentized, t_label),
    ]
    _, axes = plt.subplots(2, 2, figsize=(8, 6))
    for ax, (title, x, xlabel, y, ylabel) in zip(axes.flat, panels, strict=True):
        ax.plot(x, y, "o", ms=3.5, mew=0, alpha=0.55)
        ax.set_title(title)
        ax.set_xlabel(xlabel, parse_math=False)
        ax.set_ylabel(ylabel, parse_math=False)
        if x is fitted and np.ptp(x) > 0:
            ax.plot(*lowess(y, x, delta=0.01 * np.ptp(x)).T, color=COLORS["red"])
    for ax, slope in [(axes[0, 0], 0), (axes[0, 1], 1), (axes[1, 1], 0)]:
        ax.plot(ax.get_xlim(), slope * np.array(ax.get_xlim()), "--", c="0.4", lw=1, scalex=False)
    return axes
