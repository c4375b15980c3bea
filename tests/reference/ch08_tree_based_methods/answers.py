def collect_lesson(nb):
    nodes, splits = nb.small_tree.tree_, nb.class_splits
    boosting_errors = nb.boosting_errors.loc[[1, 10, 50]]
    root_splits = nb.root_splits.rename(columns={"cutpoint": "threshold"})
    best_splits = splits.rename(columns={"cutpoint": "threshold", "after": "loss"})
    return {
        "root_split": {"root_rss": nb.root_rss} | root_splits.to_dict("index"),
        "figure_8_1": {
            "thresholds": nodes.threshold[nodes.children_left >= 0],
            "row_count": nb.regions["players"],
            "mean_log_salary": nb.regions["mean_log_salary"],
            "salary_dollars": nb.regions["salary_dollars"],
            "rss": ((nb.y - nb.small_tree.predict(nb.X)) ** 2).sum(),
        },
        "pruning_path": {
            "leaf_count": nb.pruning_path.index,
            "rss": nb.pruning_path["RSS"],
            "alpha": nb.pruning_path["best from alpha"],
        },
        "figure_8_5": {
            "alpha": nb.tree_errors.index,
            "leaf_count": nb.tree_errors["leaves"],
            "train_mse": nb.tree_errors["training MSE"],
            "cv_mse": nb.tree_errors["CV MSE"],
            "test_mse": nb.tree_errors["test MSE"],
        },
        "classification_root_split": {
            "root": splits["before"].to_dict(),
            "best_split": best_splits.drop(columns="before").to_dict("index"),
        },
        "bagging": {
            "out_of_bag_fraction": nb.is_out_of_bag.mean(),
            "test_mse": nb.bagged_mse,
            "out_of_bag_mse": nb.oob_mse,
        },
        "boosting": {
            "tree_count": boosting_errors.index,
            "train_mse": boosting_errors["training MSE"],
            "test_mse": boosting_errors["test MSE"],
        },
    }
