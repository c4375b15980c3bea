"""Seeded least-squares problems and a brute-force reference solution."""

import numpy as np
import pandas as pd


def make_ill_conditioned_data(seed):
    """Correlated columns, one nearly redundant, on scales from 1e-8 to 1e8 and off centre."""
    rng = np.random.default_rng(seed)
    n, p = rng.integers(25, 60), rng.integers(1, 9)
    X = rng.normal(size=(n, p)) @ (np.eye(p) + rng.normal(size=(p, p)))
    if p > 2:
        X[:, -1] = X[:, 0] - X[:, 1] + 1e-5 * rng.normal(size=n)
    y = 1e4 + X @ (rng.normal(size=p) * rng.integers(0, 2, p)) + rng.normal(size=n)
    X = (X + 100 * rng.normal(size=p)) * 10.0 ** rng.integers(-8, 9, p)
    return pd.DataFrame(X).add_prefix("x"), y


def compute_refit_residuals(X, y, train, test):
    X = np.asarray(X)
    Z = np.column_stack([np.ones(len(X)), (X - X[train].mean(0)) / X[train].std(0)])
    return y[test] - Z[test] @ np.linalg.lstsq(Z[train], y[train])[0]
