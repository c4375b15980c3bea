"""The notebook files that a reader can save from the site."""

import json
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode

from isl_cli.files import serialize_notebook, write_atomically
from isl_cli.notebook.problem_sets import Selection, build_practice_notebook


def write_downloads(
    path: Path, notebook: NotebookNode, html_directory: Path
) -> dict[str, PurePosixPath]:
    """Write the notebook and its practice copy. Return each one's link text and site path."""
    files = {"Download notebook": (f"notebooks/{path.name}", path.read_bytes())}
    # The solution links work when both files are saved in one directory.
    selection = Selection(path.name, notebook, solution_directory=".")
    if selection.list_exercises():
        practice_copy = serialize_notebook(build_practice_notebook([selection]))
        files["Download practice copy"] = (f"practice/{path.stem}_practice.ipynb", practice_copy)

    downloads = {}
    for text, (name, content) in files.items():
        downloads[text] = site_path = PurePosixPath("_sources", name)
        write_atomically(html_directory / site_path, content)
        # On a file: URL, browsers block fetch() and ignore `download`, but they load scripts.
        script = f"document.currentScript.payload = {json.dumps(content.decode())};\n"
        write_atomically(html_directory / f"{site_path}.js", script.encode())
    return downloads
