"""Locate notebooks, and read each one's chapter, kind and optional extra from its metadata."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from isl_cli.errors import UserError

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the notebooks and the manual in the package; a checkout has them at its root.
BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
KINDS = ("lesson", "exercises", "homework")


@dataclass(frozen=True)
class CatalogEntry:
    """A notebook file. `chapter` and `kind` are None for a user's own notebook."""

    path: Path
    chapter: int | None = None
    kind: str | None = None
    extra: str | None = None

    @property
    def name(self) -> str:
        return self.path.stem


def read_entry(path: Path) -> CatalogEntry:
    # Copies from release 0.1.0 have no metadata; the installed notebook of that name supplies it.
    for source in (path, BUNDLE / "notebooks" / path.name):
        fields = _read_metadata(source)
        if isinstance(fields.get("chapter"), int) and fields.get("kind") in KINDS:
            return CatalogEntry(path, fields["chapter"], fields["kind"], fields.get("extra"))
    return CatalogEntry(path)


def _read_metadata(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())["metadata"]["isl"])
    except OSError, ValueError, KeyError, TypeError:
        # read_notebook reports an invalid file when a command opens it.
        return {}


def list_notebooks(project_directory: Path) -> list[CatalogEntry]:
    """In reading order: by chapter and kind, then the user's own notebooks."""
    paths = sorted((project_directory / "notebooks").glob("[!.]*.ipynb"))
    return sorted(
        map(read_entry, paths),
        key=lambda entry: (0, entry.chapter, KINDS.index(entry.kind)) if entry.kind else (1,),
    )


def find_notebooks(use_installed: bool = False) -> list[CatalogEntry]:
    """The notebooks of `./notebooks`, or else this collection's in a directory further up."""
    current = Path.cwd()
    for directory in [current, *current.parents]:
        entries = list_notebooks(directory)
        if current not in (directory, directory / "notebooks"):
            entries = [entry for entry in entries if entry.kind]
        if entries:
            return entries
    if use_installed:
        return list_notebooks(BUNDLE)
    raise UserError(
        "there is no notebooks directory here, and no copy of this collection above. "
        "Give a notebook's path, or make a copy with `isl-notebooks copy DIR`."
    )


def resolve_notebooks(name: str, use_installed: bool = False) -> list[CatalogEntry]:
    """The file at path `name`, the notebook called `name`, or all whose names start with it."""
    stem = name.removesuffix(".ipynb")
    path = Path(f"{stem}.ipynb")
    has_directory = stem != Path(stem).name
    if has_directory or (name != stem and path.is_file()):
        if not path.is_file():
            raise UserError(f"{path}: no such file.")
        return [read_entry(path.absolute())]
    entries = find_notebooks(use_installed)
    matches = [entry for entry in entries if entry.name == stem]
    matches = matches or [entry for entry in entries if stem and entry.name.startswith(stem)]
    if not matches:
        choices = ", ".join(entry.name for entry in entries)
        raise UserError(f"no notebook is named {name!r}. Choose from: {choices}")
    return matches
