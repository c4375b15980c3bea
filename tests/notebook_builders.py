"""Small notebooks for the tests to work on, and assertions that several test files share."""

from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown

__all__ = ["ROOT", "assert_one_line_error", "code", "markdown", "read_tree", "write_notebook"]

ROOT = Path(__file__).parents[1]


def write_notebook(project, name, *cells, **isl_metadata):
    path = project / "notebooks" / f"{name}.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    if isl_metadata:
        metadata["isl"] = isl_metadata
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells), metadata=metadata), path)
    return path


def read_tree(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def assert_one_line_error(result, expected_text):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1
    assert expected_text in result.stderr
