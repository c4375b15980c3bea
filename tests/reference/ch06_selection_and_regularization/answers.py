"""Map the variables of the chapter 6 lesson to the entries of R's answer key."""


def list_first_models(table, columns):
    """Return the predictors of sizes 1 to 4 in `table`, each list in the order of `columns`."""
    return [[name for name in columns if name in model] for model in table["predictors"].head(4)]


def convert_penalty_rows(table):
    """Return the rows of `table` as dictionaries, with keys such as `lambda_10`."""
    return {f"lambda_{penalty:g}": row.to_dict() for penalty, row in table.iterrows()}


def collect_lesson(nb):
    searches = {"best_subset": nb.best, "forward": nb.searches["forward"]}
    criterion_columns = {"cp": "Cp", "bic": "BIC", "adjusted_r2": "Adjusted R²"}
    return {
        "figure_6_1": {"rss": nb.best["rss"], "r2": nb.best["r2"]},
        "table_6_1": {
            **{name: list_first_models(table, nb.X.columns) for name, table in searches.items()},
            "rss_size_4": {name: table.loc[4, "rss"] for name, table in searches.items()},
        },
        "figure_6_2": {
            **{key: nb.criteria[column] for key, column in criterion_columns.items()},
            "best_size": {
                key: nb.chosen_sizes[column] for key, column in criterion_columns.items()
            },
        },
        "figure_6_3": {
            "cv_mse": nb.subset_cv["CV MSE"],
            "best_size": nb.best_size,
            "se_at_best_size": nb.subset_cv.loc[nb.best_size, "SE"],
            "one_se_size": nb.one_se_size,
        },
        "figure_6_4": convert_penalty_rows(nb.ridge_table),
        "figure_6_6": {**convert_penalty_rows(nb.lasso_table), "lambda_max": nb.lambda_max},
        "figure_6_12": {"best_lambda": nb.ridge_cv.alpha_, "loocv_mse": nb.ridge_loocv.min()},
        "figure_6_20": {
            "cv_mse": nb.component_cv["PCR"],
            "best_component_count": nb.component_cv["PCR"].idxmin(),
        },
    }
