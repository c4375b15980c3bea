from notebook_checks.answer_key import mark_known_difference

COUNT_NAMES = {"true +": "tp", "false +": "fp", "false -": "fn", "true -": "tn"}


def collect_exercise_3(nb):
    table = nb.impurities.loc[0.1:]
    return {
        "3": {
            "p": table.index,
            "gini": table["Gini index"],
            "error": table["classification error"],
            "entropy": table["entropy"],
        }
    }


def collect_exercise_4(nb):
    return {
        part: {"x1": leaves["X1"], "x2": leaves["X2"], "prediction": leaves["mean"]}
        for part, leaves in {"4a": nb.leaves_a, "4b": nb.leaves_b}.items()
    }


def collect_exercise_7(nb):
    table = nb.test_mse.loc[[25, 100, 500]].add_prefix("m_").add_prefix("trees_", axis=0)
    test_mse = table.to_dict()
    test_mse["m_1"]["trees_500"] = mark_known_difference(
        test_mse["m_1"]["trees_500"],
        "R leaves a node unsplit if the one predictor drawn is constant there; "
        "scikit-learn draws another",
        within=0.1,
    )
    return {"7": {"test_mse": test_mse}}


def collect_exercise_8(nb):
    rows = nb.X_train.index.to_numpy() + 1
    top_two = nb.importance["rise in MSE"].nlargest(2).index
    return {
        "8a": {
            "train_first5": rows[:5],
            "train_row_sum": rows.sum(),
            "train_mean_sales": nb.y_train.mean(),
        },
        "8b": {
            "leaves": nb.tree.get_n_leaves(),
            "root_variable": nb.X.columns[nb.tree.tree_.feature[0]],
            "root_threshold": nb.tree.tree_.threshold[0],
            "train_mse": nb.tree_mse["training"],
            "test_mse": nb.tree_mse["test"],
            "test_mse_threshold_goes_right": nb.tree_mse["test, ties sent right"],
        },
        "8d": {
            "test_mse": nb.bagging_mse,
            "impurity_share": nb.manual_shares.to_dict(),
            "permutation_top2": [" + ".join(sorted(top_two))],
        },
        "8f": {"test_mse": nb.scores.loc["BART", "test MSE"]},
    }


def collect_exercise_11(nb):
    results = nb.results.rename(columns=COUNT_NAMES).to_dict("index")
    return {
        "11a": {
            "train_buyers": nb.y_train.sum(),
            "test_buyers": nb.y_test.sum(),
            "constant_in_training": nb.constant_columns,
        },
        "11b": {"top5_share": nb.shares["all rows"].nlargest(5).to_dict()},
        "11b_subsampled": {"top5_share": nb.shares["half"].nlargest(5).to_dict()},
        "11c": results["boosting, all rows"],
        "11c_others": {
            "boosting_subsampled": results["boosting, half"],
            "logistic": results["logistic"],
            "knn": results["KNN"],
        },
    }


def collect_exercise_12(nb):
    test_mse = nb.scores["test MSE"].rename({"forest": "random_forest"})
    return {
        "12_linear": {"test_mse": test_mse["least squares"]},
        "12": {"test_mse": test_mse.to_dict()},
        "12_bart": {"test_mse": test_mse["BART"]},
    }
