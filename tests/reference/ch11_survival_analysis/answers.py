"""The chapter 11 lesson's values, in the shape of key.json."""


def rename_statistics(test):
    return {name.lower(): value for name, value in test.items()}


def select_estimates(table):
    return table[["estimate", "std_error"]].rename(columns={"std_error": "se"}).to_dict("index")


def collect_lesson(nb):
    sex_table = nb.coefficient_table(nb.sex_fit).rename({"sex[T.Male]": "sexMale"})
    return {
        "figure_11_2": {
            "event_count": nb.risk_sets["q"].sum(),
            "survival": nb.survival_at_20,
            "se": nb.se_at_20,
            "median_months": nb.curve.quantile(0.5),
            "censored_as_events": nb.naive_estimates["count them as dead"],
            "censored_dropped": nb.naive_estimates["drop them"],
        },
        "figure_11_3": {"log_rank": rename_statistics(nb.sex_test)},
        "log_rank_permutation": {"p": nb.permutation_p},
        "cox_sex": {
            "coefficients": select_estimates(sex_table),
            "log_partial_likelihood": [nb.null_log_likelihood, -nb.optimum.fun],
            "score_statistic": nb.score_statistic,
        },
        "concordance": {"c_index": nb.c_index},
        "figure_11_5": {
            "event_count": nb.trials["status"].sum(),
            "log_rank": rename_statistics(nb.result_test),
        },
        "table_11_3": {"coefficients": select_estimates(nb.trial_table)},
        "figure_11_6": {
            "negative_result": nb.adjusted_estimates["negative result"],
            "positive_result": nb.adjusted_estimates["positive result"],
        },
    }
