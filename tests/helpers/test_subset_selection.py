from itertools import combinations

import numpy as np
import pytest

from helpers.regression_problems import compute_refit_residuals, make_ill_conditioned_data
from isl_helpers import backward_stepwise, best_subsets, forward_stepwise
from isl_helpers.models import subset_selection

SEARCHES = [forward_stepwise, backward_stepwise, best_subsets]


def compute_rss(X, y, columns):
    return (compute_refit_residuals(X[list(columns)], y, slice(None), slice(None)) ** 2).sum()


@pytest.mark.parametrize("seed", range(20))
def test_searches_equal_brute_force(seed, monkeypatch):
    monkeypatch.setattr(subset_selection, "BATCH_SIZE", 3)
    X, y = make_ill_conditioned_data(seed)
    forward, backward, best = [[]], [list(X)], []
    for size in range(1, X.shape[1] + 1):
        best.append(min(combinations(X, size), key=lambda model: compute_rss(X, y, model)))
        grown = [[*forward[-1], name] for name in X if name not in forward[-1]]
        forward.append(min(grown, key=lambda model: compute_rss(X, y, model)))
        if size > 1:
            shrunk = combinations(backward[0], len(backward[0]) - 1)
            backward.insert(0, min(shrunk, key=lambda model: compute_rss(X, y, model)))
    for search, models in zip(SEARCHES, [forward[1:], backward, best], strict=True):
        table = search(X, y)
        assert table.predictors.tolist() == [list(model) for model in models]
        np.testing.assert_allclose(
            table.rss, [compute_rss(X, y, model) for model in models], rtol=1e-7
        )
