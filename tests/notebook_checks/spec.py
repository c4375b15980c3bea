"""A notebook's directory under tests/reference, and the settings in its spec.toml."""

import re
import tomllib
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Tolerance:
    relative: float = 0
    absolute: float = 0
    band_relative: float = 0
    band_absolute: float = 0
    band_sd: float = 0


@dataclass
class Spec:
    parts: dict = field(default_factory=dict)
    draws: list = field(default_factory=list)
    tolerance: dict = field(default_factory=dict)
    not_compared: dict = field(default_factory=dict)

    def get_tolerance(self, key_path):
        defaults = dict(self.tolerance)
        overrides = defaults.pop("override", [])
        tolerance = Tolerance(**defaults)
        for override in map(dict, overrides):
            pattern, _ = override.pop("pattern"), override.pop("reason")
            if re.search(pattern, key_path):
                tolerance = replace(tolerance, **override)
        return tolerance

    def is_draw(self, key_path):
        return any(re.search(pattern, key_path) for pattern in self.draws)


def get_reference_directory(notebook_path):
    return notebook_path.parents[1] / "tests" / "reference" / notebook_path.stem


def read_spec(notebook_path):
    text = (get_reference_directory(notebook_path) / "spec.toml").read_text(encoding="utf-8")
    return Spec(**tomllib.loads(text))
