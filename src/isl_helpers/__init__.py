"""Data sets, R's random number generator, model fitting and figures for the notebooks."""

lazy from isl_helpers._parallel import parallel_map
lazy from isl_helpers.answer_check import check
lazy from isl_helpers.datasets import DataUnavailableError, data_path, load
lazy from isl_helpers.deep_learning_data import (
    download_resnet_weights,
    load_photographs,
    load_reviews,
)
lazy from isl_helpers.models.bart import bart_predict, predict_with_bart
lazy from isl_helpers.models.boosting import StumpBoostingRegressor
lazy from isl_helpers.models.classifiers import fit_knn, fit_lda, fit_naive_bayes, fit_qda
lazy from isl_helpers.models.cross_validation import cv_error, cv_residuals
lazy from isl_helpers.models.pruning import cv_prune, prune_path
lazy from isl_helpers.models.regularization import cv_path, lasso_path, path_errors, ridge_path
lazy from isl_helpers.models.smoothing import fit_gam, fit_smoothing_spline
lazy from isl_helpers.models.subset_selection import (
    backward_stepwise,
    best_subsets,
    forward_stepwise,
)
lazy from isl_helpers.models.trees import fit_r_tree
lazy from isl_helpers.plotting.diagnostics import plot_diagnostics
lazy from isl_helpers.plotting.partitions import draw_partition
lazy from isl_helpers.plotting.progress import progress, working
lazy from isl_helpers.plotting.scatter import scatter_matrix
lazy from isl_helpers.plotting.slider import slider
lazy from isl_helpers.plotting.style import COLORS, use_style
lazy from isl_helpers.plotting.trees import draw_tree
lazy from isl_helpers.r_random import RRandom
lazy from isl_helpers.summaries import coefficient_table, column_summary, regression_summary

__all__ = [
    "COLORS",
    "DataUnavailableError",
    "RRandom",
    "StumpBoostingRegressor",
    "backward_stepwise",
    "bart_predict",
    "best_subsets",
    "check",
    "coefficient_table",
    "column_summary",
    "cv_error",
    "cv_path",
    "cv_prune",
    "cv_residuals",
    "data_path",
    "download_resnet_weights",
    "draw_partition",
    "draw_tree",
    "fit_gam",
    "fit_knn",
    "fit_lda",
    "fit_naive_bayes",
    "fit_qda",
    "fit_r_tree",
    "fit_smoothing_spline",
    "forward_stepwise",
    "lasso_path",
    "load",
    "load_photographs",
    "load_reviews",
    "parallel_map",
    "path_errors",
    "plot_diagnostics",
    "predict_with_bart",
    "progress",
    "prune_path",
    "regression_summary",
    "ridge_path",
    "scatter_matrix",
    "slider",
    "use_style",
    "working",
]
