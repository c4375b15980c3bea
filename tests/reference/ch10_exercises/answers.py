"""The chapter 10 exercises' values, in the shape of key.json."""

import numpy as np

CONFUSION_NAMES = {
    "true No": "true_negative",
    "false Yes": "false_positive",
    "false No": "false_negative",
    "true Yes": "true_positive",
}
NETWORK_SCORE_NAMES = {"errors": "test_error_count", "log-loss": "test_log_loss", "AUC": "test_auc"}
DICTIONARY_NAMES = {"last word": "last_word", "non-zero entries": "train_nonzero_count"}
LASSO_NAMES = {
    "words kept": "nonzero_count",
    "correct": "test_correct_count",
    "test accuracy": "test_accuracy",
    "test log-loss": "test_log_loss",
}
EPOCH_NAMES = {"test, epoch 2": "test_accuracy_epoch_2", "test, epoch 10": "test_accuracy_epoch_10"}


def rename_by_dictionary_size(table, column_names):
    return table.rename(index="words_{}".format, columns=column_names)


def collect_exercise_1(nb):
    return {
        "1c": {"first_layer": nb.A1, "second_layer": nb.A2, "output": nb.output},
        "1d": {"per_layer": nb.parameter_counts, "parameter_count": sum(nb.parameter_counts)},
    }


def collect_exercise_2(nb):
    return {"2a": {"probability": nb.probabilities.loc["scores + 1000"]}}


def collect_exercise_3(nb):
    return {"3": {"negative_log_likelihood": nb.cross_entropy}}


def collect_exercise_4(nb):
    return {
        "4a": {"hidden_shape": nb.feature_maps.shape, "hidden_unit_count": nb.hidden_unit_count},
        "4b": {"weight_count": nb.weight_count, "parameter_count": nb.parameter_count},
        "4c": {"nonzero_weight_count": np.count_nonzero(nb.weights)},
        "4d": {"weight_count": nb.weights.size, "parameter_count": nb.dense_parameter_count},
    }


def collect_exercise_5(nb):
    example = nb.example.rename(columns={"MAE": "mae", "R²": "r2"}).to_dict("index")
    return {
        "5": {
            "equal_errors": example["equal errors"],
            "one_large_error": example["one large error"],
            "hitters_least_squares": {
                "test_mae": nb.hitters_scores["MAE"],
                "test_r2": nb.hitters_scores["R²"],
            },
        }
    }


def collect_exercise_6(nb):
    beta = nb.grid[[0, len(nb.grid) // 2, -1]]
    return {
        "6a": {"beta": beta, "objective": nb.compute_objective(beta)},
        "6b": {"beta": nb.initial_values, "derivative": nb.compute_derivative(nb.initial_values)},
        "6c": {
            "iterates_1_to_3": nb.iterates_c[1:4],
            "update_count": len(nb.iterates_c) - 1,
            "beta": nb.iterates_c[-1],
            "objective": nb.compute_objective(nb.iterates_c[-1]),
        },
    }


def collect_exercise_7(nb):
    logistic, network = nb.scores.loc["logistic"], nb.scores.loc["network, seed 1"]
    return {
        "7_split": {
            "train_first5": nb.train[:5] + 1,
            "train_row_sum": (nb.train + 1).sum(),
            "test_default_count": nb.y[nb.test].sum(),
            "baseline_test_error": nb.y[nb.test].mean(),
            "network_parameter_count": nb.parameter_count,
        },
        "7_logistic": {
            "coef": nb.coefficients.to_dict(),
            "confusion": logistic.rename(CONFUSION_NAMES).to_dict(),
            "test_error": logistic["error rate"],
        },
        "7_network": {"network": network.rename(NETWORK_SCORE_NAMES).to_dict()},
    }


def collect_exercise_9(nb):
    return {
        "9": {
            "train_row_count": nb.is_train.sum(),
            "test_row_count": (~nb.is_train).sum(),
            "coef": nb.ar_fit.params.rename({"const": "intercept"}).to_dict(),
            "train_r2": nb.scores.loc["lags", "training R²"],
            "test_r2": nb.scores.loc["lags", "test R²"],
            "test_r2_r_lab": nb.r_lab_test_r2,
        }
    }


def collect_exercise_10(nb):
    return {
        "10": {
            "parameter_count": nb.parameter_count,
            "least_squares_test_r2": nb.test_r2["least squares"],
            "least_squares_train_mse": nb.training_mse["least squares"],
        },
        "10_network": {"network": {"test_r2": nb.test_r2["network"]}},
    }


def collect_exercise_11(nb):
    return {
        "11": {"parameter_count": nb.parameter_count},
        "11_network": {"network": {"test_r2": nb.test_r2["network, seed 1"]}},
    }


def collect_exercise_12(nb):
    names = {"without_weekday": "RNN without weekday", "with_weekday": "RNN with weekday"}
    return {
        "12": {
            "linear_weekday_test_r2": nb.test_r2["least squares with weekday"],
            "parameter_count": {key: nb.parameter_counts[name] for key, name in names.items()},
        },
        "12_network": {key: {"test_r2": nb.test_r2[name]} for key, name in names.items()},
    }


def collect_exercise_13(nb):
    dictionaries = nb.dictionaries.assign(parameter_count=nb.network_results["parameters"])
    return {
        "13_data": {
            "review_count": len(nb.reviews),
            "train_positive_count": nb.y_train.sum(),
            "test_positive_count": nb.y_test.sum(),
            "train_word_count": len(nb.words),
            "first5_words": nb.words[:5],
            "dictionary": rename_by_dictionary_size(dictionaries, DICTIONARY_NAMES),
        },
        "13_lasso": rename_by_dictionary_size(nb.lasso_results, LASSO_NAMES),
        "13_network": rename_by_dictionary_size(nb.network_results, EPOCH_NAMES),
    }
