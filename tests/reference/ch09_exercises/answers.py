"""Map the variables of the chapter 9 exercises to the entries of R's key.

The `compute_` and `count_` functions give the alternative values of `accept:` and `explain:`.
"""

from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score


def compute_default_tolerance_error(nb):
    model = clone(nb.models["degree 2, r = 0"]).set_params(tol=1e-3)
    return 1 - model.fit(nb.X_train, nb.y_train).score(nb.X_test, nb.y_test)


def compute_penalized_slope(nb):
    return LogisticRegression().fit(nb.X, nb.y).coef_[0, 0]


def count_penalized_errors(nb):
    features = nb.quadratic_logistic[0].transform(nb.X)
    return (LogisticRegression().fit(features, nb.y).predict(features) != nb.y).sum()


def compute_mean_fold_error(nb, kernel):
    return 1 - cross_val_score(nb.best_models[kernel], nb.X, nb.y, cv=nb.cv).mean()


def compute_unscaled_test_error(nb):
    return 1 - clone(nb.linear[-1]).fit(nb.X_train, nb.y_train).score(nb.X_test, nb.y_test)


def count_default_tolerance_support_vectors(nb):
    pipeline = clone(nb.linear).set_params(svc__tol=1e-3)
    return pipeline.fit(nb.X_train, nb.y_train)[-1].n_support_.sum()


def collect_exercise_1(nb):
    return {"1": {"a": nb.line_a, "b": nb.line_b, "intersection": nb.intersection}}


def collect_exercise_2(nb):
    terms = {"intercept": 1, "x1": nb.X1, "x1_squared": nb.X1**2}
    terms |= {"x2": nb.X2, "x2_squared": nb.X2**2}
    coefficients = nb.expanded.as_coefficients_dict()
    return {
        "2a": {"center": nb.center, "radius": nb.radius},
        "2c": {"left_side": nb.points["left side"], "predicted_class": nb.points["class"]},
        "2d": {name: int(coefficients[term]) for name, term in terms.items()},
    }


def collect_exercise_3(nb):
    return {
        "3b": {"intercept": nb.intercept, "slope": nb.slope},
        "3c": {"beta_unit_norm": nb.beta, "beta_unit_functional_margin": nb.fitted_beta},
        "3d": {"margin": nb.margin, "slab_width": 2 * nb.margin},
        "3e": {"support_vectors": nb.support_vectors.index.tolist()},
        "3f": {
            "distance_to_hyperplane": nb.distances[7],
            "distance_to_margin": nb.distance_to_margin,
        },
    }


def collect_exercise_4(nb):
    return {
        "4_data": {
            "train_first_row": nb.X_train[0],
            "train_class_1_count": nb.y_train.sum(),
            "test_class_1_count": nb.y_test.sum(),
        }
    }


def collect_exercise_5(nb):
    def get_summary(name):
        error, count = nb.results.loc[name, ["training error", "predicted 1"]]
        return {"train_error": error, "predicted_class_1_count": int(count)}

    return {
        "5a": {
            "x1_first3": nb.X["x1"].head(3),
            "x2_first3": nb.X["x2"].head(3),
            "class_1_count": nb.y.sum(),
        },
        "5d": get_summary("logistic, linear"),
        "5f": get_summary("logistic, quadratic"),
        "5g": get_summary("SVM, linear"),
        "5h": {"radial": get_summary("SVM, radial"), "polynomial": get_summary("SVM, degree 2")},
    }


def collect_exercise_6(nb):
    return {
        "6a": {
            "first_row": nb.X[0],
            "last_row": nb.X[-1],
            "margin_rounded": float(f"{nb.margin:.3g}"),
        },
        "6b": {
            "cost": nb.costs.tolist(),
            "train_error_count": nb.results["training errors"],
            "cv_error": nb.results["CV error"],
            "best_cost": nb.results["CV error"].idxmin(),
        },
        "6d": {"bayes_error": nb.bayes_error},
    }


def collect_exercise_7(nb):
    return {
        "7a": {
            "median_mpg": nb.median_mpg,
            "class_1_count": nb.y.sum(),
            "fold_first5": nb.folds[:5] + 1,
        },
        "7b": {"cv_error": nb.linear, "best_cost": nb.linear.idxmin()},
        "7c": {
            "cost": nb.costs.tolist(),
            "radial": {
                "cv_error": {f"gamma_{gamma:g}": errors for gamma, errors in nb.radial.items()},
                "best_cost": nb.best_models["radial"][-1].C,
                "best_gamma": nb.best_models["radial"][-1].gamma,
                "best_cv_error": nb.radial.min(axis=None),
            },
            "polynomial": {
                "cv_error": {f"degree_{d}": errors for d, errors in nb.polynomial.items()},
                "best_cost": nb.best_models["polynomial"][-1].C,
                "best_degree": nb.best_models["polynomial"][-1].degree,
                "best_cv_error": nb.polynomial.min(axis=None),
            },
        },
    }


def collect_exercise_8(nb):
    def get_errors(table, row):
        return {"train_error": table.loc[row, "training"], "test_error": table.loc[row, "test"]}

    models = {"linear": nb.linear, "radial": nb.radial, "polynomial": nb.polynomial}
    return {
        "8a": {
            "train_first5": nb.train_rows[:5] + 1,
            "train_row_sum": (nb.train_rows + 1).sum(),
            "fold_first5": nb.folds[:5] + 1,
            "train_mm_count": nb.y_train.sum(),
            "test_mm_count": nb.y_test.sum(),
        },
        "8b": {
            "support_vector_count": {
                name: model[-1].n_support_.sum() for name, model in models.items()
            }
        },
        "8c": get_errors(nb.linear_errors, "cost 0.01"),
        "8d": {
            "cost": nb.costs.tolist(),
            "cv_error": nb.cv_errors["linear"],
            "best_cost": nb.tuned["linear"][-1].C,
        },
        "8f": {
            "at_cost_0.01": get_errors(nb.radial_errors, "cost 0.01"),
            "cv_error": nb.cv_errors["radial"],
            "best_cost": nb.tuned["radial"][-1].C,
            "at_best_cost": get_errors(nb.radial_errors, "tuned"),
        },
    }
