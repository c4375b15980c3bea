import math

import pytest

from notebook_checks.answer_key import AnswerKey, convert_to_json, mark_known_difference
from notebook_checks.spec import Spec

BAND = {"min": 9, "mean": 10, "max": 11, "sd": 0.5}
NEGATIVE_BAND = {"min": -11, "mean": -10.9, "max": -10.8}


def compare_value(expected, actual, kind="exact", **spec):
    spec.setdefault("tolerance", {"relative": 1e-8, "band_relative": 0.05})
    key = AnswerKey({"entry": {"kind": kind, "p": expected}}, Spec(**spec))
    key.compare_entries(convert_to_json({"entry": {"p": actual}}))
    assert not key.unmatched
    return {name: count for name, count in vars(key.counts).items() if count}


@pytest.mark.parametrize(
    ("kind", "expected", "actual", "outcome"),
    [
        ("exact", 2.5, 2.5 + 1e-9, "exact"),
        ("exact", 2.5, 2.5 + 1e-7, "problems"),
        ("exact", 1e-40, 1e-30, "problems"),
        ("exact", 2.5, None, "problems"),
        ("exact", 2.5, math.nan, "problems"),
        ("exact", 10**9, 10**9 + 1, "problems"),
        ("exact", "Up", "Down", "problems"),
        ("exact", [1, 2], [1], "problems"),
        ("exact", {"a": 1}, {"b": 1}, "problems"),
        ("band", BAND, 11.5, "in_range"),
        ("band", BAND, 11.6, "problems"),
        ("band", NEGATIVE_BAND, -10.9, "in_range"),
        ("band", NEGATIVE_BAND, -11.5, "in_range"),
        ("band", NEGATIVE_BAND, -11.6, "problems"),
        ("band", {"error": 0.5, "range": [0.4, 0.6]}, 0.64, "problems"),
        ("exact", 10.0, mark_known_difference(10.5, "Reason", within=0.1), "different"),
        ("exact", 10.0, mark_known_difference(11.5, "Reason", within=0.1), "problems"),
        ("exact", 10.0, mark_known_difference(math.nan, "Reason", within=0.1), "problems"),
        ("exact", 10.0, mark_known_difference("banana", "Reason", within=0.1), "problems"),
        ("exact", "<1", mark_known_difference("banana", "Reason"), "problems"),
        ("exact", "<1", mark_known_difference("<2", "Reason", text="<2"), "different"),
    ],
)
def test_comparison_outcome(kind, expected, actual, outcome):
    assert list(compare_value(expected, actual, kind)) == [outcome]


@pytest.mark.parametrize(("actual", "outcome"), [(11.9, "in_range"), (12.1, "problems")])
def test_band_can_be_given_in_standard_deviations(actual, outcome):
    assert list(compare_value(BAND, actual, "band", tolerance={"band_sd": 4})) == [outcome]


@pytest.mark.parametrize(("pattern", "outcome"), [("^entry", "exact"), ("^other", "problems")])
def test_override_applies_only_to_matching_paths(pattern, outcome):
    tolerance = {"override": [{"pattern": pattern, "relative": 1e-3, "reason": "Stated."}]}
    assert list(compare_value(2.5, 2.501, tolerance=tolerance)) == [outcome]


def test_list_of_draws_counts_once_and_apart_from_statistics():
    assert compare_value([3, 1, 2], [3, 1, 2], draws=["p$"]) == {"draws": 1}
    assert compare_value([3, 1, 2], [3, 1, 2]) == {"exact": 3}
    assert "problems" in compare_value([3, 1, 2], [3, 1, 4], draws=["p$"])
