"""The classification lesson's values, in the shape of key.json."""

from isl_helpers import coefficient_table


def collect_coefficients(fit):
    """The estimates and standard errors of `fit`, under R's term names."""
    table = coefficient_table(fit).rename(index={"Intercept": "intercept"})
    table.index = table.index.str.replace(r"\[T\.(.+)\]", r"\1", regex=True)
    return table.rename(columns={"std_error": "se"})


def collect_counts(nb, posterior):
    counts = {}
    for name, threshold in {"threshold_0_5": 0.5, "threshold_0_2": 0.2}.items():
        (tn, fn), (fp, tp) = nb.tabulate_predictions(nb.y, posterior, threshold).to_numpy()
        counts[name] = {"tn": tn, "fn": fn, "fp": fp, "tp": tp}
    return counts


def collect_lesson(nb):
    spread = nb.spread.rename(index={"std": "sd"})
    return {
        "table_4_1": {
            "coefficients": collect_coefficients(nb.balance_fit),
            "probability_at_1000_2000": nb.balance_probabilities,
        },
        "table_4_2": {
            "coefficients": collect_coefficients(nb.student_fit),
            "probability_student_nonstudent": nb.student_probabilities,
        },
        "table_4_3": {
            "coefficients": collect_coefficients(nb.multiple_fit),
            "probability_student_nonstudent": nb.adjusted_probabilities,
        },
        "tables_4_4_4_5": collect_counts(nb, nb.lda_posterior),
        "qda": collect_counts(nb, nb.qda_posterior),
        "tables_4_8_4_9": collect_counts(nb, nb.naive_bayes_posterior),
        "table_4_10": {
            "coefficients": collect_coefficients(nb.linear_fit),
            "negative_fitted_fraction": nb.negative_share,
        },
        "mean_and_spread": {
            "winter_night": spread["wet winter night"].to_dict(),
            "spring_morning": spread["clear spring morning"].to_dict(),
        },
        "table_4_11": {"coefficients": collect_coefficients(nb.poisson_fit)},
    }
