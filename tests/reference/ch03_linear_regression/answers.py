"""The regression lesson's results, in the shape of key.json."""

R_NAMES = {"Intercept": "(Intercept)"}


def describe_fit(nb, fit):
    summary = nb.regression_summary(fit)
    return {
        "coefficients": summary.coefficients.rename(R_NAMES),
        "residual_quantiles": summary.residual_quantiles.to_dict(),
        "residual_standard_error": summary.rse,
        "residual_df": summary.residual_df,
        "r_squared": summary.r_squared,
        "adjusted_r_squared": summary.adj_r_squared,
        "f_statistic": summary.f,
        "f_df": [summary.model_df, summary.residual_df],
        "f_p": summary.f_p,
        "rmse": nb.compute_rmse(fit.model.endog, fit.fittedvalues),
    }


def describe_split(train_rows, test_rows, fit, train_rmse, test_rmse):
    return {
        "train_ids": train_rows + 1,
        "test_ids": test_rows + 1,
        "coefficients": fit.params.rename(R_NAMES).to_dict(),
        "train_rmse": train_rmse,
        "test_rmse": test_rmse,
    }


def collect_lesson(nb):
    first_markets, forecast = nb.by_market.head(6), nb.forecast
    return {
        "advertising_head": {"n": len(nb.ads), "rows": nb.ads.head(6).to_dict("records")},
        "advertising_correlation": {"matrix": nb.correlations},
        "advertising_lm": describe_fit(nb, nb.fit) | {"rmse": nb.full_rmse},
        "advertising_lm_without_newspaper": describe_fit(nb, nb.two_media_fit),
        "advertising_lm_newspaper_alone": describe_fit(nb, nb.newspaper_fit),
        "advertising_fitted": {"fitted": first_markets.fitted, "residuals": first_markets.residual},
        "advertising_new_data": {
            "new_data": nb.new_markets.to_dict("list"),
            "prediction": forecast.predicted,
            "confidence": {"lwr": forecast["mean from"], "upr": forecast["mean to"]},
            "prediction_interval": {"lwr": forecast["market from"], "upr": forecast["market to"]},
        },
        "advertising_split": describe_split(
            nb.train_rows, nb.test_rows, nb.train_fit, nb.train_rmse, nb.test_rmse
        ),
        "mtcars_lm": describe_fit(nb, nb.cars_fit),
        "mtcars_split": describe_split(
            nb.cars_train_rows,
            nb.cars_test_rows,
            nb.cars_train_fit,
            nb.cars_train_rmse,
            nb.cars_test_rmse,
        ),
    }
