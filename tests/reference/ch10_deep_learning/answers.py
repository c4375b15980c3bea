"""The chapter 10 lesson's values, in the shape of key.json."""

GRADIENT_NAMES = ["hidden_weights", "hidden_biases", "output_weights", "output_bias"]
SCORE_NAMES = {"MAE": "test_mae", "R²": "test_r2"}
DESCENT_NAMES = {
    "training MSE": "train_mse",
    "MSE against the true curve": "grid_mse",
    "coefficient norm": "coefficient_norm",
}


def collect_lesson(nb):
    scores = nb.linear_scores.rename(columns=SCORE_NAMES).to_dict("index")
    small_fit = nb.small_fits["fitted to the test rows"]
    return {
        "parameter_counts": {
            "mnist": nb.mnist_parameter_count,
            "hitters": nb.hitters_parameter_count,
        },
        "backpropagation": {
            "initial_loss": nb.losses[0],
            "initial_gradient_first_unit": dict(zip(GRADIENT_NAMES, nb.gradient[::8], strict=True)),
            "loss_after_10_100_1000_steps": nb.losses[[10, 100, 1000]],
        },
        "convolution": {"feature_map_first_row": nb.feature_map[0], "pooled": nb.pooled},
        "autoregression": {
            "test_r2": nb.forecast_r2["autoregression"],
            "baseline_test_r2": nb.forecast_r2["previous day"],
        },
        "table_10_2": {
            "linear": scores["least squares"],
            "lasso": scores["lasso"] | {"nonzero_count": nb.nonzero_count},
        },
        "table_10_3": {
            "coefficients": small_fit.params.to_frame("estimate")
            .assign(se=small_fit.bse)
            .rename(index={"Intercept": "intercept"}),
            "mae_fitted_to_test_rows": nb.small_mae["fitted to the test rows"],
            "mae_fitted_to_training_rows": nb.small_mae["fitted to the training rows"],
        },
        "figure_10_20": nb.descent.rename(index="df_{}".format, columns=DESCENT_NAMES),
    }
