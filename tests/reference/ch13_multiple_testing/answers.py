"""The multiple testing lesson's values, in the shape of key.json."""


def collect_lesson(nb):
    gene_11 = nb.example_genes.loc["gene_11"]
    return {
        "figure_13_2": {"m": nb.family_sizes, "fwer": nb.independent_fwer},
        "table_13_3": {column: nb.first_five[column] for column in ("mean", "sd", "t", "p")},
        "bonferroni_holm": {method: nb.adjusted[method] for method in ("bonferroni", "holm")},
        "tukey": {
            "welch_p": nb.welch_test.pvalue,
            "paired_p": nb.paired_test.pvalue,
            "tukey_p": nb.tukey_test.pvalue[0, 1],
        },
        "scheffe": {
            "t": nb.contrast_t,
            "p": nb.contrast_p_value,
            "threshold": nb.scheffe_threshold,
        },
        "figure_13_6": {
            "unadjusted_count": nb.fund_rejection_counts["unadjusted"],
            "bonferroni_count": nb.fund_rejection_counts["Bonferroni"],
            "benjamini_hochberg_count": nb.fund_rejection_counts["Benjamini–Hochberg"],
            "largest_rejected_p": nb.fund_discoveries.loc[0.1, "largest rejected p"],
        },
        "figure_13_7": {
            "gene_11": {
                "t": gene_11["t"],
                "theoretical_p": gene_11["theoretical p"],
                "permutation_p": gene_11["permutation p"],
            }
        },
        "figure_13_9": {
            "cutoff": nb.cutoffs.index.tolist(),
            "rejection_count": nb.cutoffs["R"],
            "estimated_fdr": nb.cutoffs["estimated FDR"],
        },
    }
