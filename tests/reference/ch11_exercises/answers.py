"""The chapter 11 exercises' values, in the shape of key.json."""

import re
from pathlib import Path

import nbformat
import numpy as np

NOTEBOOK_PATH = Path(__file__).parents[3] / "notebooks" / "ch11_exercises.ipynb"
VERDICT_PATTERN = re.compile(
    r"\*\*Answer\.\*\* \*\*(?P<verdict>Independent|Dependent)\b"
    r".*?check: censoring in \((?P<part>\w)\)",
    re.DOTALL,
)


def describe_risk_sets(curve):
    return {
        "K": len(curve.surv_times),
        "d": curve.surv_times,
        "r": curve.n_risk,
        "q": curve.n_events,
    }


def describe_curve(curve):
    return describe_risk_sets(curve) | {"survival": curve.surv_prob}


def replace_nan_with_none(values):
    return [None if np.isnan(value) else value for value in values]


def label_strata(table):
    return table.add_prefix("ki_", axis=0).T.to_dict("list")


def compute_lagged_survival(nb, stratum, month):
    """The adjusted survival from statsmodels' left-continuous cumulative baseline hazard."""
    stratum_index = nb.strata.index.get_loc(stratum)
    death_times, hazard, _ = nb.stratified_fit.baseline_cumulative_hazard[stratum_index]
    return nb.evaluate_steps(death_times, np.exp(-hazard * nb.profile_risk), month)


def compute_unstratified_survival(nb, ki, month):
    """The adjusted survival from the model of 10(c), in which `ki` is a numeric predictor."""
    patients = nb.complete.assign(relative_risk=np.exp(nb.fit.model.exog @ nb.fit.params))
    profile = nb.profile.reindex(nb.fit.model.exog_names, fill_value=ki)
    return nb.estimate_adjusted_survival(patients, np.exp(profile @ nb.fit.params), month)


def collect_exercise_1(nb):
    """No cell computes these verdicts, so they are read from the Markdown answers."""
    cells = nbformat.read(NOTEBOOK_PATH, as_version=4).cells
    matches = filter(None, (VERDICT_PATTERN.match(cell.source) for cell in cells))
    return {"1": {match["part"]: match["verdict"] == "Independent" for match in matches}}


def collect_exercise_2(nb):
    return {
        "2": {
            "censored": nb.phones["censored"],
            "c": replace_nan_with_none(nb.phones["c"]),
            "t": replace_nan_with_none(nb.phones["t"]),
            "y": nb.phones["y"],
            "delta": nb.phones["delta"],
        }
    }


def collect_exercise_3(nb):
    return {"3": describe_risk_sets(nb.curve)}


def collect_exercise_4(nb):
    return {"4a": {"survival": nb.survival_at_50}, "4b": describe_curve(nb.curve)}


def collect_exercise_6(nb):
    return {
        "6a": {"delta": nb.status} | describe_risk_sets(nb.curve),
        "6c": {"event_by_200": 1 - nb.survival_at_200, "no_event_by_310": nb.survival_at_310},
        "6d": {"survival": nb.levels},
    }


def collect_exercise_7(nb):
    return {"7b": {"probability": nb.probabilities} | nb.moments["hypergeometric"].to_dict()}


def collect_exercise_9(nb):
    return {
        "9c": {"rate": nb.rate, "log_likelihood": nb.log_likelihood},
        "9d": {"mean_survival_time": nb.mean_survival_time},
    }


def collect_exercise_10(nb):
    strata = nb.strata.add_prefix("ki_", axis=0)
    estimates = nb.stratified_coefficients["estimate"]
    return {
        "10a": {
            "row_count": len(nb.brain),
            "event_count": nb.brain["status"].sum(),
            "months": list(nb.estimates.index),
            "at_risk_count": nb.estimates["at risk"],
            "survival": nb.estimates["survival"],
            "standard_error": nb.estimates["Greenwood SE"],
            "median_survival_time": nb.curve.quantile(0.5),
        },
        "10d": {
            "stratum_row_count": strata["patients"].to_dict(),
            "stratum_event_count": strata["deaths"].to_dict(),
            "profile": nb.modal_levels.to_dict() | {"gtv": nb.profile["gtv"]},
            "stratified_coef": {
                re.sub(r"\[T\.(.*)\]", r"\1", name): value for name, value in estimates.items()
            },
            "months": list(nb.adjusted.columns),
            "adjusted_survival": label_strata(nb.adjusted),
            "unadjusted_survival": label_strata(nb.unadjusted),
        },
    }


def collect_exercise_11(nb):
    row = nb.coefficients.loc["in_group_2"]
    return {
        "11a": {f"group_{group}": describe_curve(curve) for group, curve in nb.curves.items()},
        "11b": {
            "coef": row["estimate"],
            "hazard_ratio": row["hazard ratio"],
            "standard_error": row["std_error"],
            "wald_p_value": row["p"],
            "hazard_ratio_interval": row[["95% lower", "95% upper"]],
        },
    }
