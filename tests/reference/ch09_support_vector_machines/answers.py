"""Map the variables of the chapter 9 lesson to the entries of R's key."""


def get_hyperplane(row):
    return {
        "intercept": row["beta_0"],
        "slopes": row[["beta_1", "beta_2"]],
        "margin": row["margin"],
        "support_vector_count": int(row["support vectors"]),
        "train_error_count": int(row["training errors"]),
    }


def get_scores(row, metric):
    return {f"train_{metric}": row["training"], f"test_{metric}": row["test"]}


def format_key(prefix, value):
    return f"{prefix}_{value:g}".replace(".", "_")


def collect_lesson(nb):
    auc_rows = {"lda": "LDA", "linear": "linear"} | {
        format_key("radial_gamma", gamma): f"radial, γ = {gamma}" for gamma in (0.001, 0.01, 1)
    }
    return {
        "figure_9_3": {"hyperplane": get_hyperplane(nb.hard_fits.loc["original rows"])},
        "figure_9_5": {"hyperplane": get_hyperplane(nb.hard_fits.loc["one more row"])},
        "figure_9_7": {
            format_key("cost", cost): get_hyperplane(nb.cost_results.loc[cost])
            for cost in (0.03, 1, 10)
        },
        "figure_9_9": {
            "polynomial": get_scores(nb.kernel_errors.loc["cubic"], "error"),
            "radial_gamma_1": get_scores(nb.gamma_errors.loc[1], "error"),
            "radial_gamma_100": get_scores(nb.gamma_errors.loc[100], "error"),
        },
        "figures_9_10_9_11": {
            key: get_scores(nb.auc.loc[name], "auc") for key, name in auc_rows.items()
        },
        "figure_9_12": {
            "hinge_loss": nb.hinge_loss,
            "logistic_coefficients": nb.coefficients.loc["logistic regression"],
        },
        "multiclass": {
            "support_vector_count": len(nb.one_versus_one.support_),
            "train_error_count": nb.tumor_errors.loc["one-versus-one", "training errors"],
            "test_error_count": nb.tumor_errors.loc["one-versus-one", "test errors"],
        },
    }
