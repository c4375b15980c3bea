"""The chapter 13 exercises' values, in the shape of key.json."""

PANEL_NAMES = {"centre": "center"}
OUTCOME_NAMES = {
    "false positives": "fp",
    "false negatives": "fn",
    "true positives": "tp",
    "true negatives": "tn",
}


def compare_with_independence(pair_fwer, case):
    is_lower = pair_fwer[case] < pair_fwer["independent"]
    return {"comparison": "lower" if is_lower else "higher", "limiting_fwer": pair_fwer[case]}


def rename_outcomes(outcomes):
    return outcomes.rename(index=PANEL_NAMES, columns=OUTCOME_NAMES)


def format_proportions(proportions):
    return {"false_discovery_proportion": proportions.rename(PANEL_NAMES).to_dict()}


def collect_exercise_1(nb):
    return {
        "1a": {"m": nb.m, "expected_error_count": nb.error_rates["expected Type I errors"]},
        "1b": {"m": nb.m, "fwer": nb.error_rates["FWER"]},
        "1c": compare_with_independence(nb.pair_fwer, "always equal"),
        "1d": compare_with_independence(nb.pair_fwer, "never both rejected"),
    }


def collect_exercise_2(nb):
    distribution_names = {"bernoulli": "Bernoulli", "binom": "binomial"}
    return {
        "2": {
            "a": distribution_names[nb.indicator_distribution.dist.name],
            "b": distribution_names[nb.error_distribution.dist.name],
            "mean": nb.error_distribution.mean(),
            "sd": nb.error_sd,
        }
    }


def collect_exercise_4(nb):
    return {
        "4a": {"rejected": nb.unadjusted_rejections},
        "4b": {
            "rejected": nb.fwer_rejections,
            "adjusted_p": {method: nb.adjusted[method] for method in nb.fwer_rejections},
        },
        "4d": {"rejected": nb.fdr_rejections[0.2]},
        "4e": {"approximate_false_positive_count": nb.false_positive_estimate},
    }


def collect_exercise_6(nb):
    return {
        "6a": rename_outcomes(nb.bonferroni_outcomes),
        "6b": rename_outcomes(nb.holm_outcomes),
        "6c": format_proportions(nb.bonferroni_fdp),
        "6d": format_proportions(nb.holm_fdp),
        "6e": {
            "outcomes": rename_outcomes(nb.strict_outcomes),
            **format_proportions(nb.strict_fdp),
        },
    }


def collect_exercise_7(nb):
    # The notebook sorts predictors by p-value; the key lists them in column order.
    rejected = {
        method: sorted(names, key=nb.predictors.get_loc) for method, names in nb.rejections.items()
    }
    return {
        "7b": {"test_count": len(nb.p_values), "rejected": rejected["unadjusted"]},
        "7c": {
            "bonferroni_threshold": nb.bonferroni_threshold,
            "rejected": {method: rejected[method] for method in ("bonferroni", "holm")},
        },
        "7d": {"rejected": rejected["fdr_bh"]},
    }


def collect_exercise_8(nb):
    return {
        "8a": {
            "X_row1_first3": nb.returns[0, :3],
            "p_first3": nb.managers["p"].head(3),
            "histogram_counts": nb.bin_counts,
        },
        "8b": {
            "rejection_count": len(nb.significant_managers),
            "rejected": nb.significant_managers.index.tolist(),
        },
        "8c": {"rejection_count": nb.fwer_results["rejections"].to_dict()},
        "8d": {"rejection_count": nb.fdr_results.loc["fdr_bh", "rejections"]},
    }
