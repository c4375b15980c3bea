import json

import numpy as np
import pytest

from isl_helpers import RRandom
from notebook_builders import ROOT

KEY = json.loads((ROOT / "tests/reference/rng.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name in KEY if name != "_about"])
def test_stream_equals_r(name):
    rng = RRandom(KEY[name]["seed"])
    for call in KEY[name]["calls"]:
        expected = {k: call[k] for k in ("value", "first_10", "last_10", "sum") if k in call}
        arguments = {k: v for k, v in call.items() if k != "fn" and k not in expected}
        drawn = getattr(rng, call["fn"])(**arguments) + (call["fn"] in ("sample", "folds"))
        actual = {
            "value": drawn,
            "first_10": drawn[:10],
            "last_10": drawn[-10:],
            "sum": drawn.sum(),
        }
        assert expected
        for part, value in expected.items():
            np.testing.assert_allclose(actual[part], value, rtol=1e-13)


@pytest.mark.parametrize("n", [1, 2, 5, 392, 40_000])
def test_resamples_are_successive_samples(n):
    together, one_by_one = RRandom(3), RRandom(3)
    expected = [one_by_one.sample(n, replace=True) for _ in range(4)]
    np.testing.assert_array_equal(together.resamples(n, 4), expected)
    assert together.runif(1) == one_by_one.runif(1)


def test_empty_draws_do_not_advance_the_stream():
    rng = RRandom(1)
    assert len(rng.sample(0)) == len(rng.sample(5, 0, True)) == len(rng.rnorm(0)) == 0
    assert rng.runif(1) == RRandom(1).runif(1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: RRandom(1.5), "seed"),
        (lambda: RRandom(2**31), "seed"),
        (lambda: RRandom(1).sample(3, 4), "size=4"),
        (lambda: RRandom(1).sample(0, 1, replace=True), "n=0"),
        (lambda: RRandom(1).folds(3, 5), "k must"),
        (lambda: RRandom(1).rnorm(3, sd=-1), "sd"),
        (lambda: RRandom(1).runif(3, 2, 1), "min"),
        (lambda: RRandom(1).runif(-1), "n must"),
    ],
)
def test_invalid_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_iterated_resamples_equal_the_matrix():
    actual = list(RRandom(3).iterate_resamples(50, 4))
    np.testing.assert_array_equal(actual, RRandom(3).resamples(50, 4))


def test_split_rows_partitions_the_rows_by_one_sample():
    drawn = RRandom(1).sample(20, 12).tolist()
    training_rows, test_rows = RRandom(1).split_rows(20, 12)
    assert training_rows.tolist() == sorted(drawn)
    assert test_rows.tolist() == [row for row in range(20) if row not in drawn]
    assert RRandom(1).split_rows(20, 12, sort=False)[0].tolist() == drawn
