"""The chapter 12 lesson's values, in the shape of key.json."""

import numpy as np


def get_cluster_sizes(labels):
    return np.sort(np.bincount(labels))


def summarize_correlations(correlations):
    return {"first_run": correlations[0], "mean": correlations.mean(), "sd": correlations.std()}


def collect_lesson(nb):
    return {
        "table_12_1": {name.lower(): nb.loadings[name].to_dict() for name in ("PC1", "PC2")},
        "figure_12_1": {
            state: nb.scores.loc[state, ["PC1", "PC2"]] for state in ("California", "Mississippi")
        },
        "figure_12_4": {
            "variance": nb.arrests.var().to_dict(),
            "pc1": nb.raw_loadings["PC1"].to_dict(),
            "pc1_pve": nb.raw_pca.explained_variance_ratio_[0],
        },
        "figure_12_5": {
            "imputed": summarize_correlations(nb.correlations["imputed"]),
            "complete_data": summarize_correlations(nb.correlations["complete data"]),
        },
        "figure_12_7": {
            "wss": nb.wss[[2, 3]],
            "cluster_sizes": [get_cluster_sizes(nb.fits[K].labels_) for K in (2, 3)],
        },
        "figure_12_9": {"wss": [restart["WSS"] for restart in nb.restarts]},
        "figure_12_14": {
            method: {
                "last_3_heights": tree[-3:, 2],
                "cluster_sizes": get_cluster_sizes(nb.tree_labels[method]),
            }
            for method, tree in nb.trees.items()
        },
    }
