"""Decision trees with the stopping rules of R's `tree()`."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
lazy from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from isl_helpers._validation import (
    check_row_alignment,
    validate_features,
    validate_labels,
    validate_vector,
)

MIN_DEVIANCE_FRACTION = 0.01  # R's mindev


def fit_r_tree(
    X: ArrayLike, y: ArrayLike, kind: Literal["classification", "regression"], **settings: Any
) -> DecisionTreeClassifier | DecisionTreeRegressor:
    """A scikit-learn tree grown with R's defaults, which `settings` override."""
    defaults: dict[str, Any] = {"min_samples_split": 10, "min_samples_leaf": 5, "random_state": 0}
    if kind == "classification":
        tree, y_values = DecisionTreeClassifier(criterion="entropy"), validate_labels(y)
    elif kind == "regression":
        tree, y_values = DecisionTreeRegressor(), validate_vector(y, "y")
    else:
        raise ValueError(f"kind must be 'classification' or 'regression', got {kind!r}")
    tree.set_params(**defaults | settings)
    if tree.categorical_features is None:
        values, _ = validate_features(X, keep_intercept=True)
        X = X if np.ndim(X) == 2 else values
    check_row_alignment(X=X, y=y)
    if "min_impurity_decrease" not in settings:
        # A constant feature gives the root's impurity under any criterion and class weights.
        root = type(tree)(criterion=tree.criterion)
        root.class_weight = tree.class_weight
        root.fit(np.zeros((len(y_values), 1)), y_values)
        tree.set_params(
            min_impurity_decrease=MIN_DEVIANCE_FRACTION * max(root.tree_.impurity[0], 0)
        )
    return tree.fit(X, y_values)
