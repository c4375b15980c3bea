"""`isl-notebooks site`: a static book, built by Sphinx from the stored outputs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from isl_cli.errors import UserError
from isl_cli.extras import check_extra
from isl_cli.files import read_notebook, serialize_notebook, write_atomically
from isl_cli.notebook.catalog import BUNDLE, CatalogEntry, find_notebooks
from isl_cli.site.downloads import write_downloads
from isl_cli.site.output_directory import check_output_directory, synchronize_output_directory
from isl_helpers.datasets import DATA_DIRECTORY

# These need the `site` extra.
lazy from isl_cli.site.front_page import format_front_page
lazy from isl_cli.site.notebook_page import prepare_for_sphinx
lazy from isl_cli.site.search_index import write_search_index


def build_site(output_directory: Path) -> None:
    check_extra("site")
    check_output_directory(output_directory)
    notebooks = _read_notebooks()
    print(f"Building {len(notebooks)} notebooks and the manual…", flush=True)
    with TemporaryDirectory() as temporary_directory:
        source_directory = Path(temporary_directory).resolve() / "source"
        html_directory = source_directory.with_name("html")
        _write_sources(notebooks, source_directory, html_directory)
        _run_sphinx(source_directory, html_directory, [item for item in notebooks if not item.kind])
        write_search_index(list(notebooks), html_directory)
        conflicts = synchronize_output_directory(html_directory, output_directory)
    for path in conflicts:
        print(f"Kept {path}: it is not the file that an earlier build wrote.", file=sys.stderr)
    print(f"Open {output_directory / 'index.html'}")


def _read_notebooks() -> dict[CatalogEntry, NotebookNode]:
    notebooks = {}
    for entry in find_notebooks(use_installed=True):
        try:
            notebooks[entry] = read_notebook(entry.path)
        except UserError as error:
            if entry.kind:
                raise
            print(f"Skipped: {error}", file=sys.stderr)
    return notebooks


def _write_sources(
    notebooks: dict[CatalogEntry, NotebookNode], source_directory: Path, html_directory: Path
) -> None:
    """Lay the pages out as in the repository, so that their relative links hold."""
    ignore_hidden = shutil.ignore_patterns(".*")
    shutil.copytree(BUNDLE / "docs", source_directory / "docs", ignore=ignore_hidden)
    for name in ["CONTRIBUTING.md", "CHANGELOG.md"]:
        shutil.copyfile(BUNDLE / name, source_directory / name)
    # Sphinx publishes only the pages, and the files that they link to.
    shutil.copytree(DATA_DIRECTORY, source_directory / "data", ignore=ignore_hidden)

    template = (source_directory / "docs" / "site" / "landing.md").read_text(encoding="utf-8")
    front_page = format_front_page(template, notebooks, html_directory)
    write_atomically(source_directory / "index.md", front_page.encode())
    for entry, notebook in notebooks.items():
        downloads = write_downloads(entry.path, notebook, html_directory)
        page = prepare_for_sphinx(entry.name, notebook, downloads, html_directory)
        write_atomically(source_directory / "notebooks" / entry.path.name, serialize_notebook(page))


def _run_sphinx(
    source_directory: Path, html_directory: Path, user_entries: list[CatalogEntry]
) -> None:
    """Build the pages. A warning is an error, unless it is about a notebook of `user_entries`."""
    options = ["--quiet", "--no-color", "--jobs", "auto"]
    options += ["--conf-dir", str(source_directory / "docs" / "site")]
    options += ["--doctree-dir", str(source_directory.with_name("doctrees"))]
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "sphinx", *options, source_directory, html_directory],
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )
    # The temporary paths, and the line numbers in the adapted notebooks, are of no use to a user.
    log = re.sub(re.escape(str(source_directory)) + r"[\\/]", "", result.stderr)
    log = re.sub(r"(?<=\.ipynb)(\.rst)?:\d*(?=:)", "", log)
    print(log, end="", file=sys.stderr)
    if result.returncode:
        raise UserError(f"Sphinx exited with status {result.returncode}; see the messages above.")
    user_paths = {Path("notebooks", entry.path.name) for entry in user_entries}
    locations = re.findall(r"^(.*?)(?:: )?(?:WARNING|ERROR|CRITICAL): ", log, re.MULTILINE)
    if any(Path(location) not in user_paths for location in locations):
        raise UserError("the site was not written, because of the Sphinx warnings above.")
