"""The chapter 4 exercises' values in the shape of key.json, and their alternative answers."""

import io
from contextlib import redirect_stdout

from scipy import stats
from sklearn.linear_model import LogisticRegression

from isl_helpers import load

SUBSETS = {"all": "all 12", "nox_rad_dis_age": "nox, rad, dis, age", "nox": "nox"}


def rename_coefficients(table):
    columns = {"std_error": "se", "z": "stat"}
    return table.rename(index={"Intercept": "intercept"}, columns=columns)


def capture_output(function, *arguments):
    with redirect_stdout(io.StringIO()) as output:
        function(*arguments)
    return output.getvalue().strip()


def collect_scores(nb, y, probability):
    with redirect_stdout(io.StringIO()):
        return nb.score_classifier(y, probability) | {"first_row_prob": probability[0]}


def select_method(errors, data_set):
    """The method with the lower mean error on `data_set`, "training" or "test"."""
    return min(["LDA", "QDA"], key=lambda method: errors[f"{method} {data_set}"].mean())


def compute_dividend_posterior(firms, scale):
    joint = firms.prior * stats.norm.pdf(4, firms["mean"], scale)
    return joint["pays"] / joint.sum()


def drop_training_names(nb):
    """The test set that results from dropping the training rows by their non-unique labels."""
    cars = nb.cars.set_axis(load("Auto").index)
    return cars.drop(index=cars.index[nb.train_rows])


def compute_penalized_error(nb):
    model = LogisticRegression(solver="newton-cholesky").fit(nb.X_train, nb.y_train)
    return 1 - model.score(nb.X_test, nb.y_test)


def collect_exercise_4(nb):
    return {
        part: {"window_kept_whole": share["slides"], "window_clipped": share["cut off"]}
        for part, share in {"4a": nb.share, "4b": nb.share_2, "4c": nb.share_100}.items()
    }


def collect_exercise_6(nb):
    return {"6a": {"probability": nb.probability}}


def collect_exercise_7(nb):
    return {"7": {"probability": nb.firms.posterior["pays"]}}


def collect_exercise_8(nb):
    return {"8": {"knn_test_error": nb.test_error["KNN"], "prefer": nb.test_error.idxmin()}}


def collect_exercise_9(nb):
    return {"9a": {"probability": nb.probability}}


def collect_exercise_12(nb):
    return {
        "12c": {
            "intercept_difference": float(nb.solution[nb.orange_0] - nb.apple_0),
            "slope_difference": float(nb.solution[nb.orange_1] - nb.apple_1),
        },
        "12e": {"agreement": nb.agreement},
    }


def collect_exercise_13(nb):
    p_values = nb.full_table.p.drop("Intercept")
    return {
        "13a": {
            "direction": nb.direction_counts.to_dict(),
            "cor_year_volume": nb.correlations.loc["Year", "Volume"],
        },
        "13b": {
            "coef": rename_coefficients(nb.full_table),
            "significant": p_values.index[p_values < 0.05],
        },
        "13d": {
            "coef": rename_coefficients(nb.lag2_table),
            **collect_scores(nb, nb.test.Up, nb.logistic_probability),
        },
        "13e": collect_scores(nb, nb.test.Up, nb.r_lda_probability),
        "13f": collect_scores(nb, nb.test.Up, nb.r_qda_probability),
        "13g": nb.scores["KNN"]["error"],
        "13h": collect_scores(nb, nb.test.Up, nb.r_naive_bayes_probability),
        "13i": {
            "best": [method.lower() for method in nb.best_methods],
            "always_up_accuracy": nb.baseline_accuracy,
        },
    }


def collect_exercise_14(nb):
    return {
        "14a": {"median": nb.median_mpg, "n_ones": nb.cars.mpg01.sum()},
        "14b": nb.correlations.to_dict(),
        "14c": {
            "first_five_drawn": nb.train_rows[:5] + 1,
            "n_test": len(nb.test),
            "n_test_ones": nb.y_test.sum(),
        },
        "14e": collect_scores(nb, nb.y_test, nb.r_qda_probability),
        "14f": collect_scores(nb, nb.y_test, nb.logistic_probability),
        "14h": {f"k{k}": error for k, error in nb.knn_errors["test error"].items()},
    }


def collect_exercise_15(nb):
    return {
        "15a": {"value": int(capture_output(nb.Power))},
        "15b": {"value": int(capture_output(nb.Power2, 3, 8))},
        "15c": {
            f"{x}^{a}": capture_output(nb.Power2, x, a) for x, a in [(10, 3), (8, 17), (131, 3)]
        },
    }


def collect_exercise_16(nb):
    def select_errors(methods):
        return {
            subset: {name: nb.test_errors.loc[row, column] for name, row in methods.items()}
            for subset, column in SUBSETS.items()
        }

    return {
        "16": {
            "median": nb.median_crim,
            "first_five_drawn": nb.train_rows[:5] + 1,
            **select_errors({"logistic": "logistic", "lda": "LDA", "naive_bayes": "naive Bayes"}),
        },
        "16_knn": select_errors({f"k{k}": f"KNN, K = {k}" for k in [1, 5, 15]}),
    }
