from isl_helpers import coefficient_table, regression_summary


def convert_term_name(term):
    return term.replace("Intercept", "intercept").replace("[T.Yes]", "Yes")


def convert_table_labels(table):
    return table.rename(index=convert_term_name, columns={"std_error": "se", "t": "stat"})


def get_coefficients(fit):
    return convert_table_labels(coefficient_table(fit))


def get_fit_statistics(fit):
    summary = regression_summary(fit)
    return {
        "r2": summary.r_squared,
        "adj_r2": summary.adj_r_squared,
        "rse": summary.rse,
        "f": summary.f,
    }


def describe_fit(fit):
    return {"coef": get_coefficients(fit), **get_fit_statistics(fit)}


def summarize_influence(influence):
    absolute_residuals, leverage = influence.student_resid.abs(), influence.hat_diag
    return {
        "max_abs_studentized": absolute_residuals.max(),
        "max_abs_studentized_row": absolute_residuals.idxmax(),
        "n_abs_studentized_over_3": (absolute_residuals > 3).sum(),
        "max_leverage": leverage.max(),
        "max_leverage_row": leverage.idxmax(),
        "n_leverage_over_3x_mean": (leverage > 3 * leverage.mean()).sum(),
    }


def collect_exercise_3(nb):
    (option,) = (option for option, is_true in nb.is_true_by_option.items() if is_true)
    return {"3a": {"option": option, "break_even_gpa": nb.break_even}}


def collect_exercise_8(nb):
    intervals = {
        "prediction": nb.at_98["mean"],
        "confidence_interval": nb.at_98[["mean_ci_lower", "mean_ci_upper"]],
        "prediction_interval": nb.at_98[["obs_ci_lower", "obs_ci_upper"]],
    }
    return {"8a": describe_fit(nb.fit) | intervals, "8c": summarize_influence(nb.influence)}


def collect_exercise_9(nb):
    return {
        "9b": nb.correlations,
        "9c": describe_fit(nb.fit) | {"significant": nb.significant},
        "9d": summarize_influence(nb.influence),
        "9f": nb.transformed.rename(columns={"R²": "r2", "RSE": "rse"}),
    }


def collect_exercise_10(nb):
    return {
        "10a": {"coef": get_coefficients(nb.full_fit)},
        "10d": {"significant": [convert_term_name(term) for term in nb.significant]},
        "10e": {"coef": get_coefficients(nb.reduced_fit)},
        "10f": {
            "model_a": get_fit_statistics(nb.full_fit),
            "model_e": get_fit_statistics(nb.reduced_fit),
        },
    }


def collect_exercise_11(nb):
    return {
        "11a": get_coefficients(nb.y_on_x).loc["x"].to_dict(),
        "11b": get_coefficients(nb.x_on_y).loc["y"].to_dict(),
        "11d": {"t": nb.t_formula},
    }


def collect_exercise_12(nb):
    slopes = nb.unequal_slopes.iloc[0]
    return {"12b": {"slope_y_on_x": slopes["y on x"], "slope_x_on_y": slopes["x on y"]}}


def collect_exercise_13(nb):
    return {
        "13a": {"first_three": nb.x[:3]},
        "13b": {"first_three": nb.eps[:3]},
        "13c": {"length": len(nb.y), "beta0": nb.beta0, "beta1": nb.beta1, "first_three": nb.y[:3]},
        "13e": describe_fit(nb.fit),
        "13h": describe_fit(nb.low_noise_fit),
        "13i": describe_fit(nb.high_noise_fit),
    }


def collect_exercise_14(nb):
    return {
        "14a": {"beta": nb.beta, "first_row": nb.points.iloc[0].to_dict()},
        "14b": {"correlation": nb.correlation},
        "14c": describe_fit(nb.joint_fit),
        "14d": describe_fit(nb.x1_fit),
        "14e": describe_fit(nb.x2_fit),
    }


def collect_exercise_15(nb):
    return {
        "15a": {
            "slopes": convert_table_labels(nb.simple_results),
            "not_significant": nb.not_significant,
        },
        "15b": describe_fit(nb.multiple_fit) | {"significant": nb.significant},
        "15c": {"predictor": nb.most_changed_predictor, **nb.slopes.loc[nb.most_changed_predictor]},
    }
