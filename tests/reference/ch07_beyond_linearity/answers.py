"""The chapter 7 lesson's values, in the shape of key.json."""


def collect_lesson(nb):
    return {
        "figure_7_1": {
            "wage": nb.quartic_wage.to_dict("list"),
            "high_earner_count": nb.is_high_earner.sum(),
            "log_odds": nb.quartic_log_odds.to_dict("list"),
        },
        "figure_7_2": {"row_count": nb.bin_summary["size"], "mean_wage": nb.bin_summary["mean"]},
        "regression_splines": {
            "cubic": nb.spline_predictions["cubic"].to_dict("list"),
            "natural": nb.spline_predictions["natural, df=4"].to_dict("list"),
            "natural_knots": nb.natural.internal_knots_,
        },
        "figure_7_6": {"cv_mse": nb.cv_mse["natural spline"]},
        "figure_7_8": {
            "fitted_df_16": nb.splines[16].predict(nb.target_ages),
            "loocv": {
                "df": nb.loocv_spline.df,
                "mse": nb.loocv_spline.loocv_error,
                "fitted": nb.loocv_spline.predict(nb.target_ages),
            },
        },
        "figure_7_10": {
            "span_0_2": nb.local_fits["span 0.2"],
            "span_0_7": nb.local_fits["span 0.7"],
            "quadratic_span_0_7": nb.local_fits["span 0.7, quadratic"],
        },
        "figure_7_12": {
            "train_mse": nb.gam.rss / nb.n,
            "fitted": nb.graduate_wages,
            "education_effects": nb.education_effects,
        },
        "figure_7_14": {
            "high_earners_by_education": nb.earner_counts.loc[1],
            "row_count": len(nb.educated),
            "deviance": nb.logistic_fit.deviance,
            "year_slope": nb.logistic_fit.params["year"],
            "education_effects": nb.logistic_fit.params.filter(like="education"),
        },
    }
