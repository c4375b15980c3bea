"""The values of the chapter 5 exercises, in the shape of key.json."""


def index_by_term(values):
    return values.rename(index={"Intercept": "intercept"}).to_dict()


def collect_exercise_2(nb):
    return {
        "2d": {"probability": nb.compute_inclusion_probability(5)},
        "2e": {"probability": nb.compute_inclusion_probability(100)},
        "2g": {"at_100000": nb.probabilities[-1], "limit": nb.limit},
        "2h": {"fraction": nb.share},
    }


def collect_exercise_5(nb):
    (tn, fn), (fp, tp) = nb.confusion.loc[["No", "Yes"], ["No", "Yes"]].to_numpy()
    error = nb.validation_error
    return {
        "5a": {"estimate": index_by_term(nb.fit.params)},
        "5b": {
            "tn": tn,
            "fp": fp,
            "fn": fn,
            "tp": tp,
            "accuracy": 1 - error,
            "error": error,
            "first_row_prob": nb.probability.iloc[0],
        },
        "5c": {
            f"error_seed{seed}": nb.errors.loc[seed, "income and balance"] for seed in (2, 3, 4)
        },
    }


def collect_exercise_6(nb):
    return {"6a": {"se": index_by_term(nb.fit.bse)}}


def collect_exercise_7(nb):
    table = nb.coefficient_table(nb.fit).rename(
        index={"Intercept": "intercept"}, columns={"std_error": "se", "z": "stat"}
    )
    return {
        "7a": {"coef": table},
        "7c": {
            "prob_up": nb.first_probability,
            "predicted": nb.first_predicted,
            "actual": nb.first_actual,
            "correct": nb.first_predicted == nb.first_actual,
        },
        "7d": {"n": len(nb.is_misclassified), "n_errors": nb.is_misclassified.sum()},
        "7e": {"loocv_error": nb.loocv_error, "always_up_error": nb.always_up_error},
    }


def collect_exercise_8(nb):
    return {
        "8a": {"n": len(nb.y), "first_three_y": nb.y[:3]},
        "8c": nb.errors["LOOCV"].add_prefix("degree").to_dict(),
        "8d": nb.errors["seed 2"].add_prefix("degree").to_dict(),
        "8e": {"best_degree": nb.best_degree},
    }


def collect_exercise_9(nb):
    return {
        "9a": {"mean": nb.mean},
        "9b": {"se": nb.formula_se},
        "9c": {"se": nb.mean_se},
        "9e": {"median": nb.median},
        "9f": {"se": nb.median_se},
        "9g": {"percentile": nb.percentile},
    }
