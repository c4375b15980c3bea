"""Collect the values of homework 5 in the shape of R's key."""

import pandas as pd
from sklearn import clone
from sklearn.metrics import mean_squared_error

from isl_helpers import lasso_path, path_errors
from notebook_checks.answer_key import mark_known_difference

THRESHOLD_ROUNDING_REASON = (
    "The same threshold, 0.7645725, lies halfway between two six-digit numbers. "
    "R rounds it down, and scikit-learn's 32-bit copy rounds up"
)
CURVE_LABELS = {
    "poly(age, 3)": "polynomial, degree 3",
    "poly(age, 4)": "polynomial, degree 4",
    "poly(age, 9)": "polynomial, degree 9",
    "bs(age, df = 6)": "cubic spline, 6 df",
    "bs(age, knots = c(25, 40, 60))": "cubic spline, knots 25, 40, 60",
    "ns(age, df = 4)": "natural spline, 4 df",
    "ns(age, df = 6)": "natural spline, 6 df",
}


def convert_anova(table):
    names = {"df_resid": "residual_df", "ssr": "rss", "df_diff": "df", "F": "f", "Pr(>F)": "p"}
    table = table.rename(columns=names)
    # The first model has nothing to be compared with: statsmodels writes 0 where R has NA.
    return table.assign(df=table.df.where(table.f.notna()))


def convert_cv_curve(cv):
    # The folds are of equal size, so the mean of their MSEs is also the pooled MSE.
    return {"mse_mean_of_folds": cv["CV MSE"], "mse_pooled": cv["CV MSE"], "standard_error": cv.SE}


def collect_exercise_2(nb):
    return {
        "p2_polynomial_cv": convert_cv_curve(nb.poly_cv)
        | {
            "folds": nb.folds + 1,
            "degree": nb.poly_cv.index,
            "best_degree": nb.best_degree,
            "one_se_degree": nb.one_se_degree,
        },
        "p2_polynomial_anova": {"table": convert_anova(nb.anova).rename(index="degree_{}".format)},
        "p2_step_cv": convert_cv_curve(nb.step_cv)
        | {
            "intervals": nb.step_cv.index,
            "best_intervals": nb.best_intervals,
            "best_inner_breaks": nb.edges[1:-1],
            "best_counts": nb.step_heights["count"],
            "best_means": nb.step_heights["mean"],
        },
        "p2_curves": {
            "grid": nb.ages,
            "curves": {
                term: {"rss": nb.curves.RSS[label], "prediction": nb.curves.loc[label].drop("RSS")}
                for term, label in CURVE_LABELS.items()
            },
        },
    }


def collect_exercise_3(nb):
    models = {"base": "base", "+ jobclass": "plus_jobclass", "+ maritl": "plus_maritl"}
    nested, groups = nb.nested.rename(index=models), nb.groups.rename(columns={"count": "n"})
    spline = f"ns(age, df = {nb.spline.__self__.df})"
    return {
        "p3_wage_by_group": {"groups": {name: groups.loc[name] for name in nb.factors}},
        "p3_models": {
            "formulas": {
                models[name]: formula.replace("spline(age)", spline)
                for name, formula in nb.formulas.items()
            },
            "anova": convert_anova(nested),
            "r_squared": nested["R²"].to_dict(),
            "factor_coefficients": nb.effects.rename(
                index=lambda name: name.replace("[T.", "").removesuffix("]")
            ),
            "drop_one": nb.drop_one.rename(
                index={"spline(age)": spline}, columns={"F": "f", "PR(>F)": "p"}
            ),
            "fitted_first_10": nb.gam.fittedvalues[:10],
        },
    }


def collect_exercise_4(nb):
    def collect_gam(size):
        label, tests = f"{size} predictors", nb.nonlinearity[f"{size} predictors"]
        names = {
            "training MSE": "train_mse",
            "training R²": "train_r_squared",
            "test MSE": "test_mse",
            "test R²": "test_r_squared",
        }
        scores = nb.scores.rename(columns=names)
        return {
            "predictors": nb.models[f"GAM, {label}"][0],
            "rank": nb.fits[f"GAM, {label}"].model.rank,
            "knots": {
                name: {"inner": spline.internal_knots_, "boundary": spline.boundary_knots_}
                for name, spline in nb.splines.items()
            },
            "gam": scores.loc[f"GAM, {label}"].to_dict(),
            "linear": scores.loc[f"linear, {label}"].to_dict(),
            "test_prediction_first_10": nb.predictions[f"GAM, {label}"][:10],
            "nonlinearity": {
                name: {"f": row.F, "df": row[["df", "residual df"]], "p": row.p}
                for name, row in tests.iterrows()
            },
        }

    return {
        "p4_split": {"train_ids": nb.train + 1},
        "p4_forward": {
            "order_added": nb.path.predictors.iloc[-1],
            "rss": nb.path.rss,
            "cp": nb.path.cp,
            "bic": nb.path.bic,
            "adjusted_r_squared": nb.path.adj_r2,
            "best_size": nb.best_size | {"adjusted_r_squared": nb.best_size["adj_r2"]},
        },
        "p4_gam_bic": collect_gam(8),
        "p4_gam_small": collect_gam(6),
    }


def collect_exercise_5(nb):
    def collect_backfitting(noise_scale):
        return {
            "first_5_rows": {"x1": nb.x1[:5], "x2": nb.x2[:5], "y": nb.responses[noise_scale][:5]},
            "correlation_x1_x2": nb.correlation,
            "lm": nb.multiple_fits[noise_scale].params.to_dict(),
            "runs": [
                {
                    "start_b1": start,
                    "first_5": history.head().to_dict("list"),
                    "iteration_1000": history.loc[1000].to_dict(),
                    "iterations_until_all_within": nb.convergence[noise, start],
                }
                for (noise, start), history in nb.histories.items()
                if noise == noise_scale
            ],
        }

    return {
        "p5_backfitting_variance_half": collect_backfitting("variance 0.5"),
        "p5_backfitting_sd_half": collect_backfitting("sd 0.5"),
    }


def iterate_nodes(tree, deviances, node=0, number=1):
    """The nodes in R's order and numbering."""
    structure = tree.tree_
    is_split, shares = structure.children_left[node] >= 0, structure.value[node, 0]
    left_if = f"<{structure.threshold[node]:.6g}" if is_split else None
    yield {
        "node": number,
        "variable": tree.feature_names_in_[structure.feature[node]] if is_split else None,
        "left_if": mark_known_difference(left_if, THRESHOLD_ROUNDING_REASON, text="<0.764573"),
        "n": structure.n_node_samples[node],
        "deviance": deviances[node],
        "label": tree.classes_[shares.argmax()],
        "share_second_class": shares[1],
    }
    if is_split:
        yield from iterate_nodes(tree, deviances, structure.children_left[node], 2 * number)
        yield from iterate_nodes(tree, deviances, structure.children_right[node], 2 * number + 1)


def collect_exercise_6(nb):
    def collect_tree(tree):
        training = nb.summarize_tree(tree, nb.X_train, nb.y_train)
        rows = list(iterate_nodes(tree, nb.compute_node_deviances(tree)))
        predicted = tree.predict(nb.X_test)
        return {
            "leaves": training["leaves"],
            "tied_leaves": sum(
                not row["variable"] and row["share_second_class"] == 0.5 for row in rows
            ),
            "variables_used": training["predictors"].split(", "),
            "deviance": training["deviance"],
            "residual_mean_deviance": training["residual mean deviance"],
            "train_errors": training["training errors"],
            "train_error_rate": training["training error rate"],
            "test_errors": (predicted != nb.y_test).sum(),
            "test_error_rate": (predicted != nb.y_test).mean(),
            "confusion": pd.crosstab(predicted, nb.y_test).rename(
                index="predicted_{}".format, columns="actual_{}".format
            ),
            "nodes": rows,
        }

    leaf_count = nb.pruned.get_n_leaves()
    return {
        "p6_split": {"train_ids": nb.train + 1},
        "p6_tree": collect_tree(nb.tree) | {"split_variables_free_of_ties": nb.is_tie_free},
        "p6_prune_path": {
            "size": nb.path.index,
            "train_errors": nb.path.errors,
            "k": nb.path.alpha.where(nb.path.alpha >= 0),
        },
        "p6_cv": {
            "folds": nb.folds + 1,
            "size": nb.path.index,
            "cv_errors": nb.path.cv_errors,
            "best_size": nb.best_size,
            "over_shuffles": {"cv_errors": nb.path.cv_errors, "best_size": nb.best_size},
        },
        "p6_pruned_cv": collect_tree(nb.path.tree[nb.best_size]) | {"asked_for": nb.best_size},
        # The key prunes on errors, which gives the next larger size.
        "p6_pruned_fixed": collect_tree(nb.path.tree[nb.path.index >= leaf_count].iloc[-1])
        | {"asked_for": leaf_count},
    }


def collect_exercise_7(nb):
    def collect_coefficients(method):
        """The coefficients of the fit to standardized columns, in the units of X."""
        model = nb.linear_models[method]
        slopes = model.coef_ / nb.X_train.std(ddof=0)
        intercept = model.intercept_ - slopes @ nb.X_train.mean()
        return {"(Intercept)": intercept} | slopes.rename(
            lambda name: name.replace("_", "")
        ).to_dict()

    def collect_penalized(method, cv, fit_path):
        path = fit_path(nb.X_train, nb.y_train, nb.penalties)
        return {
            "folds": nb.folds + 1,
            "lambda": nb.penalties,
            "cv_mse": cv,
            "test_mse": path_errors(path, nb.X_test, nb.y_test),
            "best_lambda": cv.idxmin(),
            "best_test_mse": nb.comparison["test MSE"][method],
            "best_coefficients": collect_coefficients(method),
        }

    def collect_subsampled(shrinkage):
        """The notebook fits its subsampled model at one shrinkage; the key lists all nine."""
        model = clone(nb.subsampled).set_params(learning_rate=shrinkage).fit(nb.X_train, nb.y_train)
        return {
            "train_mse": mean_squared_error(nb.y_train, model.predict(nb.X_train)),
            "test_mse": mean_squared_error(nb.y_test, model.predict(nb.X_test)),
        }

    def collect_influence(version):
        return nb.influence[f"{version}, λ = 0.1"].rename(lambda name: name.split("_")[0]).to_dict()

    def collect_forest(method, model):
        errors = {
            "test_mse": nb.comparison["test MSE"][method],
            "out_of_bag_mse": mean_squared_error(nb.y_train, model.oob_prediction_),
        }
        return {"mtry": model.max_features, "results": errors}

    least_squares = collect_coefficients("least squares")
    fitted_values = (
        nb.X_train.to_numpy() @ list(least_squares.values())[1:] + least_squares["(Intercept)"]
    )
    return {
        "p7_lm": {
            "train_rows": len(nb.y_train),
            "test_rows": len(nb.y_test),
            "coefficients": least_squares,
            "train_mse": mean_squared_error(nb.y_train, fitted_values),
            "test_mse": nb.comparison["test MSE"]["least squares"],
        },
        "p7_ridge": collect_penalized("ridge", nb.ridge_cv, nb.fit_glmnet_ridge_path),
        "p7_lasso": collect_penalized("lasso", nb.lasso_cv, lasso_path),
        "p7_boosting": {
            "by_shrinkage": {
                f"{shrinkage:g}": collect_subsampled(shrinkage) for shrinkage in nb.shrinkages
            }
        },
        "p7_boosting_influence": {"percent": collect_influence("random half")},
        "p7_boosting_no_subsampling": {
            "shrinkage": nb.shrinkages,
            "train_mse": nb.training_mse,
            "test_mse": nb.test_mse,
            "influence_percent": collect_influence("all rows"),
        },
        "p7_bagging": collect_forest("bagging", nb.bagging),
        "p7_random_forest": collect_forest("random forest", nb.forest),
    }
