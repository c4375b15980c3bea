"""Map the variables of the chapter 6 exercises to R's answer key and to the checked values."""

import numpy as np
from sklearn.linear_model import LassoCV
from sklearn.model_selection import PredefinedSplit
from sklearn.preprocessing import StandardScaler

# The options of exercise 2, by whether squared bias and variance rise.
TRADEOFF_OPTIONS = {(True, False): "iii", (False, True): "ii"}
# The options of exercises 3 and 4, by the signs of a curve's successive monotone segments.
CURVE_OPTIONS = {(1, -1): "i", (-1, 1): "ii", (1,): "iii", (-1,): "iv", (): "v"}


def classify_tradeoff(method, least_squares):
    is_higher = method > least_squares
    return TRADEOFF_OPTIONS[is_higher["squared bias"], is_higher["variance"]]


def classify_curve(curve):
    signs = np.sign(np.diff(curve.round(4)))
    signs = signs[signs != 0]
    return CURVE_OPTIONS[tuple(signs[np.diff(signs, prepend=0) != 0])]


def select_nonzero(coefficients):
    return coefficients[coefficients != 0].to_dict()


def summarize_training_rows(train):
    row_numbers = train + 1
    return {"train_first5": row_numbers[:5], "train_row_sum": row_numbers.sum()}


def fit_lasso_scaled_once(X, y, penalties, folds):
    """Fit `LassoCV` to `X` standardised on all rows, the held-out folds included."""
    model = LassoCV(alphas=penalties, cv=PredefinedSplit(folds), tol=1e-10, max_iter=10**6)
    return model.fit(StandardScaler().fit_transform(X), y)


def compute_mean_fold_mse(nb):
    """Return the unweighted mean of the folds' MSEs for each subset size in exercise 11."""
    fold_errors = []
    for fold in range(10):
        held_out = nb.folds == fold
        path = nb.fit_subset_path(nb.X_train[~held_out], nb.y_train[~held_out])
        fold_errors.append(nb.path_errors(path, nb.X_train[held_out], nb.y_train[held_out]))
    return sum(fold_errors) / len(fold_errors)


def collect_exercise_1(nb):
    return {"1c": nb.nesting.nested.to_dict()}


def collect_exercise_2(nb):
    methods = {"a": nb.lasso, "b": nb.ridge, "c": nb.cubic}
    return {
        "2": {part: classify_tradeoff(method, nb.least_squares) for part, method in methods.items()}
    }


def collect_exercise_3(nb):
    return {"3": dict(zip("abcde", nb.curves.apply(classify_curve), strict=True))}


def collect_exercise_5(nb):
    return {
        "5b": {"beta": nb.ridge.coef_},
        "5d": {"beta1_plus_beta2": nb.total, "objective": nb.pairs.objective.min()},
    }


def collect_exercise_6(nb):
    return {"6a": {"minimiser": nb.ridge_minima.formula, "minimum": nb.ridge_minima.minimum}}


def collect_exercise_8(nb):
    return {
        "8a": {"x_first3": nb.x[:3], "eps_first3": nb.noise[:3]},
        "8b": {"y_first3": nb.y[:3], "y_mean": nb.y.mean()},
        "8c": {
            **{name: nb.best[name] for name in ("rss", "cp", "bic", "adj_r2")},
            "size": nb.best_models["size"].to_dict(),
            "coef": nb.best_models,
        },
        "8e": {
            "lambda": nb.lasso_cv.idxmin(),
            "cv_mse": nb.lasso_cv.min(),
            "coef": select_nonzero(nb.lasso_coef),
        },
    }


def collect_exercise_9(nb):
    return {
        "9a": {
            **summarize_training_rows(nb.train),
            "fold_first5": nb.folds[:5] + 1,
            "train_mean_apps": nb.y_train.mean(),
        },
        "9b": {"test_mse": nb.least_squares_mse},
        "9c": {
            "lambda": nb.ridge_cv.idxmin(),
            "cv_mse": nb.ridge_cv.min(),
            "test_mse": nb.ridge_mse,
            "test_mse_at_lambda_100": nb.ridge_100_mse,
        },
        "9c_glmnet_defaults": {
            "glmnet": {
                "lambda": nb.glmnet_grid[nb.glmnet_index],
                "smallest_grid_lambda": nb.glmnet_grid.min(),
                "test_mse": nb.glmnet_mse,
            }
        },
        "9e": {
            "cv_mse": nb.pcr_cv,
            "M": nb.pcr_cv.idxmin(),
            "test_mse": nb.pcr_errors["test MSE"].iloc[0],
            "test_mse_at_M_5": nb.pcr_errors["test MSE"][5],
        },
        "9g": {
            "baseline_test_mse": nb.scores["test MSE"]["training mean"],
            "least_squares_test_r2": nb.scores["test R²"]["least squares"],
        },
    }


def collect_exercise_10(nb):
    return {
        "10a": {"X_row1_first3": nb.X.iloc[0, :3], "y_first3": nb.y[:3]},
        "10b": summarize_training_rows(nb.train),
        "10c": {"train_mse": nb.train_mse.loc[1:]},
        "10d": {"test_mse": nb.test_mse.loc[1:], "intercept_only": nb.test_mse[0]},
        "10e": {"size": nb.size, "test_mse": nb.test_mse[nb.size]},
        "10f": {"coef": select_nonzero(nb.comparison.estimate)},
    }


def collect_exercise_11(nb):
    cv, slopes = nb.cv, nb.models.drop("intercept")
    return {
        "11a": {
            "best_subset": {"cv_mse": cv["best subset"], "size": cv["best subset"].idxmin()},
            "ridge": {"lambda": cv["ridge"].idxmin(), "cv_mse": cv["ridge"].min()},
            "lasso": {"lambda": cv["lasso"].idxmin(), "cv_mse": cv["lasso"].min()},
            "pcr": {"cv_mse": cv["PCR"], "M": cv["PCR"].idxmin()},
        },
        "11c": {
            "best_subset": list(select_nonzero(slopes["best subset"])),
            "lasso": list(select_nonzero(slopes["lasso"])),
        },
    }
