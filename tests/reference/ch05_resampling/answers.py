"""The chapter 5 lesson's values, in the shape of key.json."""


def collect_lesson(nb):
    answers = {
        "loocv": {
            "degree": nb.degrees,
            "mse": nb.loocv["refitting"],
            "mse_shortcut": nb.loocv["shortcut"],
            "best_degree": nb.loocv["refitting"].idxmin(),
        },
        "cv_glm_10_seed_17": {"degree": nb.degrees, "mse_pooled": nb.cv_glm},
    }
    for seed, (train, _) in nb.splits.items():
        answers[f"validation_seed_{seed}"] = {
            "train_ids": train + 1,
            "degree": nb.degrees,
            "mse": nb.validation[seed],
            "best_degree": nb.validation[seed].idxmin(),
        }
    for (k, seed), table in nb.k_fold.items():
        answers[f"kfold_{k}_seed_{seed}"] = {
            "folds": nb.fold_sets[k, seed] + 1,
            "degree": nb.degrees,
            "mse_mean_of_folds": table["mean of folds"],
            "mse_pooled": table["pooled"],
            "standard_error": table["SE"],
            "best_degree": nb.choices.loc[(k, seed), "lowest error"],
            "one_se_degree": nb.choices.loc[(k, seed), "one-SE rule"],
        }
    return answers
