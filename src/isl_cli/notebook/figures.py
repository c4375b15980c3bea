"""The PNG files under `figures/`, which are copies of the notebooks' outputs."""

import base64
import hashlib
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from isl_cli.files import is_read_only, write_atomically
from isl_cli.notebook.structure import get_caption, make_slug

# Lists the SHA-256 of each export, which tells it from a user's file of the same name.
MANIFEST_FILENAME = ".exported"


class Figure(NamedTuple):
    cell_number: int
    file_name: str
    caption: str
    output: NotebookNode

    @property
    def png(self) -> bytes:
        return base64.b64decode(self.output.data["image/png"])


def extract_figures(notebook: NotebookNode) -> list[Figure]:
    """Every stored figure, named after the first sentence of its caption."""
    figures: list[Figure] = []
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                caption = get_caption(notebook, number)
                name = make_slug(caption.partition(". ")[0])[:80].rstrip("-") or "figure"
                while any(figure.file_name == f"{name}.png" for figure in figures):
                    name += f"-{len(figures) + 1}"
                figures.append(Figure(number, f"{name}.png", caption, output))
    return figures


def get_figure_directory(notebook_path: Path) -> Path:
    directory = notebook_path.resolve().parent
    # A notebook outside notebooks/ must not write to the figures of the collection's namesake.
    root = directory.parent if directory.name == "notebooks" else directory
    return root / "figures" / notebook_path.stem


def export_figures(previous: NotebookNode, current: NotebookNode, directory: Path) -> list[Path]:
    """Replace the earlier exports, and return the user's files that kept a figure from export."""
    manifest = directory / MANIFEST_FILENAME
    exported = {
        _format_manifest_line(item.file_name, item.png) for item in extract_figures(previous)
    }
    if manifest.exists():
        exported.update(manifest.read_text(encoding="utf-8").splitlines())

    def is_replaceable(path: Path) -> bool:
        is_export = _format_manifest_line(path.name, path.read_bytes()) in exported
        return is_export and not is_read_only(path)

    images = {figure.file_name: figure.png for figure in extract_figures(current)}
    for path in directory.glob("*.png"):
        if path.name not in images and path.is_file() and is_replaceable(path):
            path.unlink()
    conflicts = []
    for name, png in images.items():
        path = directory / name
        if path.exists() and path.read_bytes() != png and not is_replaceable(path):
            conflicts.append(path)
        else:
            write_atomically(path, png)
    if images or manifest.exists():
        lines = [_format_manifest_line(name, png) + "\n" for name, png in images.items()]
        write_atomically(manifest, "".join(lines).encode())
    return conflicts


def _format_manifest_line(file_name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {file_name}"
