"""The checks of the stored notebooks that need no kernel."""

import pytest

from isl_cli.notebook.catalog import list_notebooks
from notebook_builders import ROOT
from notebook_checks.static import find_static_problems


@pytest.mark.parametrize("entry", list_notebooks(ROOT), ids=lambda entry: entry.name)
def test_stored_notebook_has_no_problems(entry):
    assert entry.kind, "the notebook has no `isl` metadata; see CONTRIBUTING.md"
    if problems := find_static_problems(entry.path):
        pytest.fail("\n".join(problems), pytrace=False)
