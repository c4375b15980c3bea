"""Input validation for all helpers. Errors name the parameter, the column and the value."""

from collections import Counter
from collections.abc import Hashable, Sequence, Sized
from itertools import combinations
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd
lazy from scipy.linalg import lapack
lazy from sklearn.model_selection import BaseCrossValidator

type Folds = ArrayLike | BaseCrossValidator

MAX_INTEGER = 2**31 - 1  # R's largest integer
# A column is redundant when its residual on the earlier ones has less than this relative norm.
RANK_TOLERANCE = 1e-11
# The names that ISLP's ModelSpec, patsy and statsmodels give to a column of ones.
INTERCEPT_NAMES = ("intercept", "Intercept", "const")
DUMMY_ADVICE = "encode it with pd.get_dummies(..., drop_first=True)"


def validate_integer(name: str, value: int, low: int = 0, high: int = MAX_INTEGER) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= value <= high:
        raise ValueError(f"{name} must be an integer in [{low}, {high}], got {value!r}")
    return int(value)


def validate_features(
    X: ArrayLike,
    parameter_name: str = "X",
    keep_intercept: bool = False,
    categorical_advice: str = DUMMY_ADVICE,
) -> tuple[np.ndarray, list[Hashable]]:
    """A finite two-dimensional float array and its column names, without an intercept column."""
    if np.ma.isMaskedArray(X):  # np.asarray would expose the masked values
        X = np.ma.filled(np.ma.asarray(X, dtype=float), np.nan)
    # np.asarray would spend longer probing a table's attributes than a small fit takes.
    values = X.to_numpy() if isinstance(X, pd.DataFrame | pd.Series) else np.asarray(X)
    if values.ndim == 1:
        values = values[:, None]
    if values.ndim != 2 or len(values) == 0:
        raise ValueError(f"{parameter_name} must be a table with rows, got shape {values.shape}")
    names = X.columns.tolist() if isinstance(X, pd.DataFrame) else list(range(values.shape[1]))
    if isinstance(X, pd.Series) and X.name is not None:
        names = [X.name]
    if len(set(names)) < len(names):
        [(name, count)] = Counter(names).most_common(1)
        raise ValueError(f"{parameter_name} has {count} columns named {name!r}")

    # to_numpy returns the categories of an integer category column as plain numbers.
    dtypes = X.dtypes.tolist() if isinstance(X, pd.DataFrame) else [getattr(X, "dtype", None)]
    if values.dtype.kind not in "biuf" or pd.CategoricalDtype in map(type, dtypes):
        table = pd.DataFrame(X).infer_objects()
        for name, (_, column) in zip(names, table.items(), strict=True):
            if problem := _diagnose_column(column, categorical_advice):
                raise ValueError(f"Column {name!r} of {parameter_name} {problem}")
        values = table.to_numpy(dtype=float, na_value=np.nan)
    values = values.astype(float, copy=False)
    if not np.isfinite(values).all():
        row, index = np.argwhere(~np.isfinite(values))[0]
        raise ValueError(
            f"Column {names[index]!r} of {parameter_name} has missing or infinite values, "
            f"such as {values[row, index]} in row {row}"
        )
    for name in () if keep_intercept else INTERCEPT_NAMES:
        if name in names and (values[:, names.index(name)] == 1).all():
            values = np.delete(values, names.index(name), axis=1)
            names.remove(name)
    return values, names


def _diagnose_column(column: pd.Series, categorical_advice: str) -> str | None:
    """Why a column cannot be used as numbers, and the remedy for that cause."""
    if column.dtype.kind in "biuf":
        return None
    if column.dtype.kind in "mM":
        return f"has dtype {column.dtype}; convert it to a number, such as a count of days"
    present = column.dropna()
    if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.categories.dtype.kind in "biuf":
        # Any numeric coding of two levels gives the same fit as a dummy variable.
        if len(column.cat.categories) <= 2:
            return None
        return (
            f"is categorical, with levels such as {present.unique().tolist()[:3]}; "
            f"{categorical_advice}, or use astype(float) if the levels are quantities"
        )
    if len(present) < len(column) and all(isinstance(value, Real) for value in present):
        return f"has missing values, such as in row {column.isna().argmax()}"
    text = present.astype(str).str.strip()
    is_number = pd.to_numeric(text, errors="coerce").notna()
    if is_number.all():
        return f"holds numbers as text, such as {text.iloc[0]!r}; convert it with pd.to_numeric"
    non_numbers = text[~is_number]
    is_formatted = non_numbers.str.fullmatch(r"[-+−(]?[$€£]?\s?-?\d[\d,.'\s]*[%$€£)]?")
    if is_formatted.any() and is_number.sum() + is_formatted.sum() > len(text) / 2:
        return (
            f"holds formatted numbers as text, such as {non_numbers[is_formatted].iloc[0]!r}; "
            "pass decimal= or thousands= to pd.read_csv, or remove the symbols and use "
            "pd.to_numeric"
        )
    if text[is_number].nunique() > non_numbers.nunique():
        markers = non_numbers.unique().tolist()[:5]
        return (
            f"is text because it has {markers} among its numbers; if that marks missing values, "
            f"pass na_values={markers} to pd.read_csv, then drop or impute those rows"
        )
    if len(text) > 2 and text.nunique() > len(text) / 2:
        return (
            f"is not numeric: it has {text.nunique()} distinct values in {len(text)} rows, such "
            f"as {text.iloc[0]!r}; if it identifies the rows, drop it or make it the index"
        )
    levels = text.unique().tolist()[:3]
    return f"is not numeric: it has levels such as {levels}; {categorical_advice}"


def validate_vector(values: ArrayLike, parameter_name: str) -> np.ndarray:
    """A finite one-dimensional float array."""
    table, names = validate_features(
        values,
        parameter_name,
        keep_intercept=True,
        categorical_advice="compare it with one level to get an indicator",
    )
    if len(names) != 1:
        raise ValueError(f"{parameter_name} must be one column, got {len(names)}")
    return table[:, 0]


def validate_prediction_features(
    X: ArrayLike,
    fitted_names: Sequence[Hashable],
    parameter_name: str = "X",
    reorder: bool = False,
) -> np.ndarray:
    """The values of X for a fitted model. `fitted_names` is 0, 1, ... if it had no names."""
    fitted_names = list(fitted_names)
    values, names = validate_features(X, parameter_name, keep_intercept=True)
    if len(names) != len(fitted_names):
        values, names = validate_features(X, parameter_name)
    positional_names = list(range(len(fitted_names)))
    if positional_names in (names, fitted_names) and set(names) != set(fitted_names):
        if len(names) != len(fitted_names):
            raise ValueError(
                f"{parameter_name} has {len(names)} columns, the model has {len(fitted_names)}"
            )
        return values
    if names == fitted_names or not isinstance(X, pd.DataFrame) and names == positional_names:
        return values
    if reorder and set(names) == set(fitted_names):
        return values[:, pd.Index(names).get_indexer(fitted_names)]
    raise ValueError(
        f"{parameter_name} has columns {names}, but the model was fitted on {fitted_names}"
    )


def get_fitted_names(model: object, column_count: int) -> list[Hashable]:
    """The column names that a scikit-learn estimator was fitted on, or else 0, 1, ..."""
    return list(getattr(model, "feature_names_in_", range(column_count)))


def build_coefficient_names(names: list[Hashable]) -> list[Hashable]:
    if "intercept" in names:
        raise ValueError("Column 'intercept' of X is not a column of ones; rename it")
    return ["intercept", *names]


def check_row_alignment(**arguments: object) -> None:
    """Reject arguments of unequal length, and pandas indexes that are permutations of another."""
    for (name, value), (other_name, other) in combinations(arguments.items(), 2):
        if not (isinstance(value, Sized) and isinstance(other, Sized)):
            continue
        if len(value) != len(other):
            raise ValueError(
                f"Unequal lengths: {name} has {len(value)} rows but {other_name} has {len(other)}"
            )
        if not all(isinstance(item, pd.DataFrame | pd.Series) for item in (value, other)):
            continue
        index, other_index = value.index, other.index  # type: ignore[attr-defined]
        if not index.equals(other_index) and Counter(index) == Counter(other_index):
            remedy = f"Align them with {other_name}.loc[{name}.index]"
            if not index.is_unique:
                remedy = "The labels repeat, so take both from one table after sorting it"
            raise ValueError(
                f"The indexes of {name} and {other_name} hold the same labels in a different "
                f"order. {remedy}, or pass arrays to pair the rows by position."
            )


def validate_regression_inputs(
    X: ArrayLike, y: ArrayLike
) -> tuple[np.ndarray, np.ndarray, list[Hashable]]:
    """Predictors, response and predictor names."""
    predictors, names = validate_features(X)
    response = validate_vector(y, "y")
    check_row_alignment(X=X, y=y)
    return predictors, response, names


def validate_labels(y: ArrayLike) -> np.ndarray:
    """A one-dimensional array of class labels, none of them missing."""
    labels = np.asarray(y)
    if labels.ndim == 0 or labels.size != len(labels):
        raise ValueError(f"y must be one column, got shape {labels.shape}")
    if (is_missing := pd.isna(labels.ravel())).any():
        raise ValueError(f"y has missing values, such as in row {is_missing.argmax()}")
    return labels.ravel()


def get_fold_indices(folds: Folds, X: ArrayLike, y: ArrayLike) -> dict[Hashable, np.ndarray]:
    """The row indices that each fold holds out."""
    if hasattr(folds, "get_n_splits"):
        folds = _convert_splitter_to_labels(folds, X, y)
    labels = np.asarray(folds)
    if labels.ndim != 1:
        raise ValueError(
            "folds must be one label per row, such as RRandom(1).folds(n, k), or a splitter, "
            f"such as KFold(k); got {type(folds).__name__} with shape {labels.shape}"
        )
    check_row_alignment(X=X, y=y, folds=folds)
    codes, distinct = pd.factorize(labels)
    if codes.min() < 0 or (labels.dtype.kind == "f" and np.isinf(labels).any()):
        raise ValueError("folds has missing or infinite labels")
    if len(distinct) < 2:
        raise ValueError("folds has one label only, which leaves the training set empty")
    if isinstance(declared := getattr(folds, "dtype", None), pd.CategoricalDtype):
        for label in declared.categories.difference(distinct):
            raise ValueError(f"Fold {label!r} is empty: no row has that label")
    # Small integers get NumPy's linear-time sort.
    order = np.argsort(codes.astype(np.min_scalar_type(len(distinct))), kind="stable")
    ends = np.bincount(codes).cumsum().tolist()
    bounds = zip(distinct.tolist(), [0, *ends], ends, strict=False)
    return {label: order[start:end] for label, start, end in bounds}


def _convert_splitter_to_labels(
    splitter: BaseCrossValidator, X: ArrayLike, y: ArrayLike
) -> np.ndarray:
    row_count = np.shape(y)[0]
    labels, test_counts = np.zeros(row_count, int), np.zeros(row_count, int)
    is_complement = True
    for label, (training_rows, test_rows) in enumerate(splitter.split(X, y)):
        labels[test_rows] = label
        test_counts[test_rows] += 1
        is_complement &= len(training_rows) + len(test_rows) == row_count
    if not (is_complement and (test_counts == 1).all()):
        raise ValueError(
            "folds must hold out each row once and train on all other rows, as KFold does, but "
            f"{type(splitter).__name__} does not; use scikit-learn's cross_validate with it"
        )
    return labels


def build_centered_design(*blocks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An intercept column beside the centered columns of the blocks, and their means."""
    rows = len(blocks[0])
    design = np.empty((rows, 1 + sum(block.shape[1] for block in blocks)), order="F")
    design[:, 0] = 1
    means = np.concatenate(blocks, axis=1, out=design[:, 1:]).sum(axis=0) / rows
    design[:, 1:] -= means
    return design, means


def compute_r_factor(design: np.ndarray) -> np.ndarray:
    """The R of a QR factorization, without forming Q. Overwrites `design`."""
    return np.triu(lapack.dgeqrf(design, overwrite_a=True)[0][: design.shape[1]])


def check_full_rank(
    R: np.ndarray, means: np.ndarray, names: list[Hashable], error_context: str = ""
) -> None:
    """Reject a rank-deficient design, given the R factor of `build_centered_design`."""
    if len(R) <= len(names):
        raise ValueError(
            f"X is rank deficient{error_context}: {len(R)} rows for {len(names) + 1} coefficients"
        )
    # Rounding error scales with a column's norm before centering.
    norms = np.hypot(np.hypot.reduce(R[:, 1:], axis=0), means * R[0, 0])
    is_redundant = np.abs(R.diagonal()[1:]) <= RANK_TOLERANCE * norms
    if is_redundant.any():
        raise ValueError(
            f"X is rank deficient{error_context}: column {names[is_redundant.argmax()]!r} is "
            "constant or collinear with the intercept and the columns before it"
        )
