"""The timed jobs. Each is a module here and an R file of the same name that defines `run_r`.

A module defines:

- `TITLE`, and `SCALES`, the default multiples of the row count;
- `TOLERANCE`, the relative difference allowed between results, or None if there is no result;
- optionally `TIMEOUT`, the default number of seconds allowed for one call;
- `build_table(scale)`, which returns a table in the format of `tables.py`;
- `run_isl(X, y, folds)`, the notebooks' calls, which returns the nonzero numbers to compare;
- `run_labs(X, y, folds)`, the ISLP labs' calls, or else `LABS_NOTE`, the reason there are none.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

JOB_NAMES = sorted(module.name for module in iter_modules(__path__))


def import_job(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")
