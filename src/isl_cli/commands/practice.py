"""`isl-notebooks practice`: write a problem set without its solutions, or with them."""

import os
import re
import shlex
import subprocess
from pathlib import Path
from urllib.parse import quote

from isl_cli.errors import UserError
from isl_cli.files import read_notebook, serialize_notebook, write_if_absent
from isl_cli.notebook.catalog import resolve_notebooks
from isl_cli.notebook.problem_sets import Selection, build_practice_notebook, build_solved_notebook

# The optional drive letter keeps a Windows path from being split at its colon.
SELECTOR = re.compile(r"(?P<name>(?:[A-Za-z]:[\\/])?[^:]+)(?::(?P<numbers>\d+(?:,\d+)*))?")


def write_practice_notebook(
    selectors: list[str], output_directory: Path, no_checks: bool, solutions: bool
) -> None:
    if re.search(r":\d+(,\d+)*$", output_directory.name):
        raise UserError(f"the last argument must be the output directory, got {output_directory}.")
    selections = _resolve_selectors(selectors)
    stem = "_".join(
        "_".join([path.stem, *map(str, selection.numbers or [])])
        for path, selection in selections.items()
    )
    server_root, unreachable_paths = output_directory, []
    if solutions:
        stem, notebook = f"{stem}_solutions", build_solved_notebook([*selections.values()])
    elif no_checks:
        stem, notebook = f"{stem}_no_checks", build_practice_notebook([*selections.values()], False)
    else:
        for path, selection in selections.items():
            project_directory = path.resolve().parent.parent
            # JupyterLab follows links only within the directory that it serves.
            if all(
                item.resolve().is_relative_to(project_directory)
                for item in (output_directory, Path.cwd())
            ):
                server_root = project_directory
                relative_path = path.resolve().parent.relative_to(
                    output_directory.resolve(), walk_up=True
                )
                selection.solution_directory = quote(relative_path.as_posix())
            else:
                selection.solution_directory = "solutions"
                unreachable_paths.append(path)
        notebook = build_practice_notebook([*selections.values()])

    target = output_directory / f"{stem}.ipynb"
    if not write_if_absent(target, serialize_notebook(notebook)):
        raise UserError(
            f"{target} differs from this export and was kept. Choose another directory."
        )
    print(f"Wrote {target}")
    for path in unreachable_paths:
        solved = build_solved_notebook([Selection(path.name, selections[path].notebook)])
        solution_path = output_directory / "solutions" / path.name
        write_if_absent(solution_path, serialize_notebook(solved))
        print(f"Its solution links open {solution_path}")
    print(f"Open it with: {_format_open_command(target, server_root)}")


def _resolve_selectors(selectors: list[str]) -> dict[Path, Selection]:
    selections: dict[Path, Selection] = {}
    for selector in selectors:
        if not (match := SELECTOR.fullmatch(selector)):
            raise UserError(f"expected NAME or NAME:NUMBERS, such as ch03:8,10, got {selector!r}.")
        path, selection = _resolve_problem_set(match["name"])
        if path in selections:
            raise UserError(f"{path.stem} is given twice. List its exercises once, as NAME:8,10.")
        if match["numbers"]:
            available = [section.exercise for section in selection.list_exercises()]
            selection.numbers = list(dict.fromkeys(map(int, match["numbers"].split(","))))
            if unknown := [number for number in selection.numbers if number not in available]:
                choices = ", ".join(map(str, available))
                raise UserError(f"{path.stem} has no exercise {unknown[0]}. Choose from: {choices}")
        selections[path] = selection
    return selections


def _resolve_problem_set(name: str) -> tuple[Path, Selection]:
    paths = [entry.path for entry in resolve_notebooks(name, use_installed=True)]
    candidates = {path: Selection(path.name, read_notebook(path)) for path in paths}
    matches = [(path, item) for path, item in candidates.items() if item.list_exercises()]
    if not matches:
        raise UserError(f"{paths[0].stem} has no exercises. Choose a problem set, such as ch04.")
    if len(matches) > 1:
        choices = ", ".join(path.stem for path, _ in matches)
        raise UserError(f"{name!r} matches several problem sets. Choose from: {choices}")
    return matches[0]


def _format_open_command(notebook_path: Path, server_root: Path) -> str:
    # uv sets UV for the commands that it runs.
    launcher = ["uv", "run"] if "UV" in os.environ else []
    root = "." if server_root.resolve() == Path.cwd() else server_root
    arguments = [*launcher, "jupyter-lab", f"--notebook-dir={root}", str(notebook_path)]
    return subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)
