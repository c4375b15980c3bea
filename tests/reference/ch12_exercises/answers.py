"""The chapter 12 exercises' values, in the shape of key.json."""

import numpy as np

from notebook_checks.answer_key import mark_known_difference


def get_top_heights(tree, count):
    return tree[::-1, 2][:count]


def describe_clusters(labels):
    clusters = [members.index for _, members in labels.groupby(labels)]
    return {"cluster_sizes": [len(members) for members in clusters], "clusters": clusters}


def describe_k_means(nb, fit):
    table = nb.tabulate_clusters(fit, nb.classes)
    return {"within_ss": fit.inertia_, "contingency_table": table.to_numpy()}


def classify_heights(single_heights, complete_heights):
    """The statement of exercise 4 that holds for all the given examples."""
    signs = set(np.sign(np.subtract(complete_heights, single_heights)).ravel())
    return "iv" if len(signs) > 1 else {-1: "i", 1: "ii", 0: "iii"}[signs.pop()]


def collect_exercise_1(nb):
    return {"1a": {"pairwise_side": nb.pairwise_side, "centroid_side": nb.centroid_side}}


def collect_exercise_2(nb):
    return {
        "2a": {"heights": nb.complete_tree[:, 2]},
        "2b": {"heights": nb.single_tree[:, 2]},
        "2c": {"clusters": nb.complete_clusters},
        "2d": {"clusters": nb.single_clusters},
    }


def collect_exercise_3(nb):
    return {
        "3b": {"labels": nb.initial_labels, "within_ss": nb.wss_history[0]},
        "3c": {"centroids": nb.initial_centroids.to_numpy()},
        "3d": {"labels": nb.updated_labels},
        "3e": {
            "labels": nb.labels,
            "centroids": nb.centroids.to_numpy(),
            "within_ss": nb.wss_history[-1],
        },
    }


def collect_exercise_4(nb):
    return {
        "4": {
            "a": classify_heights(*nb.last_heights[["single", "complete"]].to_numpy().T),
            "b": classify_heights(nb.pair_heights["single"], nb.pair_heights["complete"]),
        }
    }


def collect_exercise_5(nb):
    names = {"index": {"scaled": "standardized"}, "columns": {"WSS": "within_ss"}}
    return {"5": nb.partitions.rename(**names)}


def collect_exercise_6(nb):
    return {"6": {"absolute_loadings": {name.lower(): nb.slopes[name].abs() for name in nb.slopes}}}


def collect_exercise_7(nb):
    return {
        "7": {
            "pair_count": len(nb.ratios),
            # The ratio furthest from the median, so that agreement covers every pair.
            "ratio": nb.ratios[np.abs(nb.ratios - np.median(nb.ratios)).argmax()],
            "alabama_alaska": {
                "squared_distance": nb.squared_distances[0],
                "one_minus_correlation": nb.correlation_distances[0],
            },
        }
    }


def collect_exercise_9(nb):
    return {
        "9a": {"top_heights": get_top_heights(nb.raw_tree, 4)},
        "9b": describe_clusters(nb.raw_labels),
        "9d": describe_clusters(nb.scaled_labels)
        | {
            "column_sd": nb.spread["sd"].to_dict(),
            "contingency_table": nb.contingency_table.to_numpy(),
        },
    }


def collect_exercise_10(nb):
    hartigan_wong = mark_known_difference(
        nb.four_means.inertia_,
        "scikit-learn has no Hartigan-Wong algorithm; its value is in R's range for Lloyd's.",
        within=0.01,
    )
    return {
        "10a": {
            "X_row1_first3": nb.X[0, :3],
            "X_row21_first3": nb.X[20, :3],
            "X_mean": nb.X.mean(),
        },
        "10b": {
            "pve": nb.pca.explained_variance_ratio_,
            "score_variance": nb.pca.explained_variance_,
            "absolute_scores_row1": np.abs(nb.scores[0]),
        },
        "10c": describe_k_means(nb, nb.three_means),
        "10d": describe_k_means(nb, nb.two_means),
        "10e": describe_k_means(nb, nb.fixed_start),
        "10e_restarts": {
            "within_ss": {"hartigan_wong": hartigan_wong, "lloyd": nb.four_means.inertia_}
        },
        "10g": describe_k_means(nb, nb.scaled_means),
    }


def collect_exercise_11(nb):
    percents = nb.hidden_mse.index
    example_runs = nb.results.query("seed == 1 and percent == 10").set_index("M")
    field_names = {
        "iterations": "iteration_count",
        "observed MSE": "observed_mse",
        "hidden MSE": "imputation_mse",
    }
    runs = example_runs.rename(columns=field_names).to_dict("index")
    return {
        "11": {
            "missing_percent": percents,
            "missing_count": [np.isnan(nb.hide_cells(nb.X, q, 1)).sum() for q in percents],
            "imputation_mse": nb.hidden_mse.to_numpy(),
            "best_M": nb.best_rank,
            "column_mean_mse": nb.column_mean_mse,
        },
        "11_single_run": {
            "missing_indices_first5": nb.RRandom(1).sample(nb.X.size)[:5] + 1,
            "M_1": runs[1],
            "M_3": runs[3],
        },
    }


def collect_exercise_13(nb):
    return {
        "13a": {
            "shape": nb.expression.shape,
            "gene1_first3": nb.expression[0, :3],
            "gene11_samples_21_to_23": nb.expression[10, 20:23],
            "mean": nb.expression.mean(),
        },
        "13b": {
            "linkage": {
                method: {
                    "top_heights": get_top_heights(tree, 3),
                    "contingency_table": nb.tables[method].to_numpy(),
                }
                for method, tree in nb.trees.items()
            }
        },
    }
