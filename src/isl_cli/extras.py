"""Whether an optional extra of this package is installed, and the command that installs it."""

import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement

from isl_cli.errors import UnavailableError, UserError


def check_extra(extra: str) -> None:
    """Raise `UnavailableError` unless every requirement of `extra` is installed."""
    requirements = [
        requirement
        for requirement in map(Requirement, metadata.requires("isl-notebooks") or [])
        if requirement.marker and requirement.marker.evaluate({"extra": extra})
    ]
    if not requirements:
        raise UserError(f"isl-notebooks has no extra named {extra!r}.")
    missing = [item for item in requirements if not any(metadata.distributions(name=item.name))]
    if missing:
        command = _format_install_command(extra, missing)
        raise UnavailableError(f"The `{extra}` extra is not installed. Install it with: {command}")


def _format_install_command(extra: str, missing: list[Requirement]) -> str:
    if Path(sys.prefix).resolve() == Path(__file__).resolve().parents[2] / ".venv":
        return f"uv sync --extra {extra}"
    packages = " ".join(f'"{item.name}{item.specifier}"' for item in missing)
    if find_spec("pip"):
        return f'"{sys.executable}" -m pip install {packages}'
    return f'uv pip install --python "{sys.executable}" {packages}'
