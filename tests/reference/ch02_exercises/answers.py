QUANTILE_NAMES = {f"{percent}%": f"q{percent:02}" for percent in [5, 10, 25, 50, 75, 90, 95]}


def describe_table(table, summary, counts):
    return {
        "rows": table.shape[0],
        "columns": table.shape[1],
        "counts": {name: levels.to_dict() for name, levels in counts.items()},
        "numeric": summary.rename(columns=QUANTILE_NAMES),
    }


def rename_group_statistics(table):
    return table.rename(columns={"count": "n", "var": "variance"})


def describe_tracts(table):
    return {"row_ids": table.index, "rows": table.to_dict("records")}


def collect_exercise_2(nb):
    n, p = zip(nb.X_pay.shape, nb.X_launch.shape, nb.X_exchange.shape, strict=True)
    return {"ex2_problem_sizes": {"n": list(n), "p": list(p)}}


def collect_exercise_7(nb):
    return {
        "ex7_knn": {
            "x": nb.X,
            "y": nb.y,
            "point": nb.origin,
            "distance": nb.neighbours["distance"],
            "nearest_first": nb.nearest_first.index,
            "prediction": {f"k_{k}": colour for k, colour in nb.prediction.items()},
        }
    }


def collect_exercise_8(nb):
    original_table = nb.college.drop(columns="Elite")
    elite_counts = nb.by_elite["count"]
    return {
        "ex8_college_summary": describe_table(
            original_table, nb.summary, {"Private": nb.private_counts}
        ),
        "ex8_elite": {"not_elite": elite_counts["No"], "elite": elite_counts["Yes"]},
        "ex8_outstate": {
            "by_private": rename_group_statistics(nb.by_private),
            "by_elite": rename_group_statistics(nb.by_elite),
            "private_to_public_mean_ratio": nb.mean_ratio,
        },
        "ex8_college_correlation": {"matrix": nb.correlation},
        "ex8_impossible_percentages": {
            name: nb.invalid_rows.index[nb.invalid_rows[name] > 100]
            for name in ["PhD", "Grad.Rate"]
        },
    }


def collect_exercise_9(nb):
    def describe_cars(table, summary):
        counts = {
            name: table[name].value_counts().reindex(sorted(nb.auto[name].unique()), fill_value=0)
            for name in nb.discrete_columns
        }
        return describe_table(table.drop(columns="name"), summary, counts)

    origin_codes = dict(zip(nb.region, nb.auto["origin"], strict=True))
    return {
        "ex9_auto_size": {"rows": nb.auto.shape[0], "columns": nb.auto.shape[1]},
        "ex9_auto_summary": describe_cars(nb.auto, nb.summary),
        "ex9_auto_summary_without_10_to_85": describe_cars(nb.remaining, nb.summary_remaining),
        "ex9_auto_correlation": {"matrix": nb.correlation},
        "ex9_mpg_by_origin": {
            "groups": rename_group_statistics(nb.by_origin).rename(index=origin_codes)
        },
    }


def collect_exercise_10(nb):
    return {
        "ex10_boston_summary": describe_table(nb.boston, nb.summary, {}),
        "ex10_boston_correlation": {"matrix": nb.correlation},
        "ex10_crim_correlation": {"correlation": nb.crime_correlations["Pearson"].to_dict()},
        "ex10_counts": {
            "chas_is_1": nb.river_count,
            "median_ptratio": nb.median_ptratio,
            "rm_above_7": nb.over_7_count,
            "rm_above_8": len(nb.over_8_tracts),
            "crim_below_10": nb.crim_below_10,
            "crim_above_70": nb.crim_above_70,
        },
        "ex10_lowest_medv": describe_tracts(nb.lowest_medv_tracts),
        "ex10_more_than_8_rooms": describe_tracts(nb.over_8_tracts),
    }
