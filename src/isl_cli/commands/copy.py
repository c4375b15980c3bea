"""`isl-notebooks copy`: copy the installed notebooks and their data to a directory."""

from pathlib import Path

from isl_cli.files import write_if_absent
from isl_cli.notebook.catalog import BUNDLE, list_notebooks
from isl_helpers.datasets import DATA_DIRECTORY


def copy_notebooks(output_directory: Path) -> None:
    sources = {
        "notebooks": [entry.path for entry in list_notebooks(BUNDLE)],
        "data": sorted(DATA_DIRECTORY.glob("[!.]*.*")),
    }
    for subdirectory, paths in sources.items():
        for source in paths:
            target = output_directory / subdirectory / source.name
            if not write_if_absent(target, source.read_bytes()):
                print(f"Kept your version of {target}. Move it and copy again for a fresh one.")
    print(f"The notebooks are in {output_directory / 'notebooks'}. Open it in JupyterLab.")
