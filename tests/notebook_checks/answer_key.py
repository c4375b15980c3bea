"""Compare the values that a notebook computed with R's answer key, leaf by leaf."""

import math
import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

DESCRIPTIVE_FIELD = re.compile(r"kind|how|.*rtol")
P_VALUE_PATH = re.compile(r"(?:^|[._])p(?:_values?)?(?:$|[._\[])")
KNOWN_DIFFERENCE = "$known_difference"


def mark_known_difference(value, reason, within=0, text=None):
    """A number within the relative distance `within` of R's, or a label that equals `text`."""
    return {KNOWN_DIFFERENCE: value, "reason": reason, "within": within, "text": text}


def convert_to_json(value):
    if isinstance(value, pd.DataFrame):
        value = value.to_dict("index")
    if isinstance(value, dict):
        return {str(name): convert_to_json(item) for name, item in value.items()}
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, list | tuple | range | np.ndarray | pd.Series | pd.Index):
        return [convert_to_json(item) for item in value]
    return None if isinstance(value, float) and math.isnan(value) else value


@dataclass
class ComparisonCounts:
    exact: int = 0
    in_range: int = 0
    draws: int = 0
    different: list = field(default_factory=list)  # key_path, actual, expected, reason
    problems: list = field(default_factory=list)

    @property
    def total(self):
        return self.exact + self.in_range + self.draws + len(self.different) + len(self.problems)


class AnswerKey:
    def __init__(self, entries, spec):
        self.entries = {name: entry for name, entry in entries.items() if name != "_about"}
        self.spec = spec
        self.unmatched = set(self.entries) ^ set(spec.not_compared)
        self.counts = ComparisonCounts()

    def compare_entries(self, answers):
        """Compare the entries in `answers`, and return the problems found."""
        problem_count = len(self.counts.problems)
        for name, actual in answers.items():
            if name not in self.entries:
                self.counts.problems.append(f"{name} is not an entry of key.json")
                continue
            entry, previous_total = self.entries[name], self.counts.total
            fields = {k: v for k, v in entry.items() if not DESCRIPTIVE_FIELD.fullmatch(k)}
            expected = fields["values"] if [*fields] == ["values"] else fields
            self._compare_tree(name, expected, actual, entry["kind"] == "band")
            if self.counts.total > previous_total:
                self.unmatched.discard(name)
        return self.counts.problems[problem_count:]

    def _compare_tree(self, key_path, expected, actual, has_bands):
        problems = self.counts.problems
        is_band = has_bands and isinstance(expected, dict) and {"range", "mean"} & set(expected)
        if is_band and isinstance(expected.get("mean"), list):
            rows = zip(*expected.values(), strict=True)
            bands = [dict(zip(expected, row, strict=True)) for row in rows]
            self._compare_tree(key_path, bands, actual, has_bands)
        elif is_band or not isinstance(expected, dict | list):
            self._compare_leaf(key_path, expected, actual)
        elif isinstance(expected, dict) and isinstance(actual, dict):
            for name, value in expected.items():
                if name in actual:
                    self._compare_tree(f"{key_path}.{name}", value, actual[name], has_bands)
                else:
                    problems.append(f"no actual value for {key_path}.{name}")
        elif type(expected) is type(actual) and len(expected) == len(actual):
            exact_count, draw_count = self.counts.exact, self.counts.draws
            for index, pair in enumerate(zip(expected, actual, strict=True)):
                self._compare_tree(f"{key_path}[{index}]", *pair, has_bands)
            if self.spec.is_draw(key_path):
                self.counts.exact, self.counts.draws = exact_count, draw_count + 1
        else:
            problems.append(f"shape mismatch at {key_path}: {actual!r:.150}, R {expected!r:.150}")

    def _compare_leaf(self, key_path, expected, actual):
        is_marked = isinstance(actual, dict) and KNOWN_DIFFERENCE in actual
        known_difference = actual if is_marked else {}
        actual = known_difference.get(KNOWN_DIFFERENCE, actual)
        if is_number(actual) and (is_number(expected) or isinstance(expected, dict)):
            low, high = self._get_limits(key_path, expected)
            agrees = low <= actual <= high
            bound = known_difference.get("within", 0) * max(abs(low), abs(high))
            is_within_bound = low - bound <= actual <= high + bound
        else:
            agrees = actual == expected
            is_label = isinstance(expected, str) and isinstance(actual, str)
            is_within_bound = is_label and actual == known_difference.get("text")
        if agrees and isinstance(expected, dict):
            self.counts.in_range += 1
        elif agrees and self.spec.is_draw(key_path):
            self.counts.draws += 1
        elif agrees:
            self.counts.exact += 1
        elif is_within_bound:
            values = format_value(actual), format_value(expected)
            self.counts.different.append((key_path, *values, known_difference["reason"]))
        else:
            self.counts.problems.append(f"{key_path} is {actual!r} but R has {expected!r}")

    def _get_limits(self, key_path, expected):
        tolerance = self.spec.get_tolerance(key_path)
        if isinstance(expected, dict):
            if tolerance.band_sd:
                margin = tolerance.band_sd * expected["sd"]
                return expected["mean"] - margin, expected["mean"] + margin
            low, high = get_band_range(expected)
            margin = tolerance.band_absolute + 1e-9
            return (
                low - tolerance.band_relative * abs(low) - margin,
                high + tolerance.band_relative * abs(high) + margin,
            )
        # An absolute tolerance would accept any two tiny p-values as equal.
        is_tiny = expected != 0 and (P_VALUE_PATH.search(key_path) or abs(expected) < 1e-20)
        margin = max(tolerance.relative * abs(expected), 0 if is_tiny else 1e-10)
        margin = min(margin, 0.25) if isinstance(expected, int) else margin
        margin = max(margin, tolerance.absolute)
        return expected - margin, expected + margin


def is_number(value):
    return isinstance(value, int | float) and not isinstance(value, bool)


def get_band_range(band):
    return band.get("range") or [band["min"], band["max"]]


def format_value(value):
    if isinstance(value, dict):
        return " to ".join(map(format_value, get_band_range(value)))
    return f"{float(f'{value:.4g}'):,.10g}" if is_number(value) else str(value)
