"""Run every check that needs no kernel on a stored notebook."""

from isl_cli.files import read_notebook
from notebook_checks import structure
from notebook_checks.checked_values import check_declarations
from notebook_checks.prose import check_prose


def find_static_problems(path):
    notebook = read_notebook(path)
    problems = [
        *structure.check_execution(notebook),
        *structure.check_outputs(notebook),
        *structure.check_figures(notebook, path),
        *structure.check_links(notebook, path),
        *structure.check_setup(notebook),
        *structure.check_exercises(notebook, path),
        *structure.check_hints_and_cards(notebook),
        *check_declarations(notebook),
        *check_prose(notebook),
    ]
    return [f"{path.name}, cell {number}: {problem}" for number, problem in problems]
