"""Collect the values of the chapter 7 exercises in the shape of R's key."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from ISLP.transforms import NaturalSpline

from isl_helpers import regression_summary


def build_natural_spline_design(X_train, X):
    """The design matrix of homework 5, problem 4, with knots from X_train."""
    blocks = [
        NaturalSpline(df=6).fit(X_train[name]).transform(X[name]).add_prefix(name)
        for name in X.columns.drop("Private")
    ]
    return pd.concat([*blocks, X.Private], axis=1).assign(intercept=1.0)


def fit_natural_spline_gam(nb):
    return sm.OLS(nb.y_train, build_natural_spline_design(nb.X_train, nb.X_train)).fit()


def compute_natural_spline_test_mse(nb):
    design = build_natural_spline_design(nb.X_train, nb.X_test)
    return np.mean((nb.y_test - fit_natural_spline_gam(nb).predict(design)) ** 2)


def convert_f_test(row):
    return {"rss_line": row["RSS, line"], "rss_spline": row["RSS, spline"], "F": row.F, "p": row.p}


def collect_exercise_3(nb):
    return {
        "3": {
            "x": nb.grid,
            "f": nb.values.loc["f"],
            "peak_x": nb.peak,
            "peak_f": float(nb.f(nb.peak)),
            "x_intercepts": nb.zeros,
            "slope_left_of_1": float(nb.slopes["left of the knot"]),
            "slope_at_2": float(nb.slopes["at X = 2"]),
        }
    }


def collect_exercise_8(nb):
    return {
        "8": {
            "single": {name: convert_f_test(row) for name, row in nb.marginal_tests.iterrows()},
            "additive": convert_f_test(nb.partial_tests.loc["all four"]),
            "horsepower_poly_cv_mse": nb.cv.drop("natural spline"),
            "horsepower_spline_cv_mse": nb.cv["natural spline"],
        }
    }


def collect_exercise_9(nb):
    return {
        "9a": {
            "raw_coef": nb.raw_cubic.params,
            "raw_se": nb.raw_cubic.bse,
            "orthonormal_coef": nb.cubic.params,
            "orthonormal_t": nb.cubic.tvalues,
            "r2": nb.cubic.rsquared,
            "rse": regression_summary(nb.cubic).rse,
            "fit_at_2_4_8": nb.predict_cubic(nb.new_tracts.dis)["mean"],
        },
        "9b": {"rss": nb.poly_rss},
        "9d": {
            "knot": nb.knots.item(),
            "rss": nb.spline.ssr,
            "r2": nb.spline.rsquared,
            "fit_at_2_4_8": nb.predict_spline(nb.new_tracts.dis)["mean"],
            "coef": nb.spline.params,
        },
        "9f": {"df": list(nb.dfs), "cv_mse": nb.spline_cv["CV error"], "best_df": nb.best_df},
    }


def collect_exercise_12(nb):
    first, second, third = nb.sweep_counts.values()
    return {
        "12": {
            "y_first3": nb.y[:3],
            "least_squares_intercept_and_first3": nb.least_squares[:4],
            "gap_after_sweeps_1_to_10": nb.gaps.loc[:10],
            "sweeps_to_reach": {"1e-2": first, "1e-4": second, "1e-6": third},
        }
    }
