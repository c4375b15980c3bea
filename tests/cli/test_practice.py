import re

import nbformat
import pytest

from isl_cli.files import read_notebook
from isl_cli.notebook.catalog import list_notebooks
from isl_cli.notebook.checked_values import parse_checked_values
from isl_cli.notebook.problem_sets import Selection, build_practice_notebook
from isl_cli.notebook.structure import ANSWER, get_markdown, parse_sections
from isl_helpers import check
from notebook_builders import ROOT, assert_one_line_error, code, markdown, write_notebook
from notebook_checks.structure import find_broken_links

PROBLEM_SETS = [entry for entry in list_notebooks(ROOT) if entry.kind != "lesson"]
HINT = '<details class="hint">\n<summary>Hint</summary>\n\nDivide.\n\n</details>'


@pytest.fixture
def project(tmp_path):
    for name in ["first", "second"]:
        cells = [markdown(f"# {name}\n\n[1](#exercise-1), [2](#exercise-2)"), code("import math")]
        for number in [1, 2]:
            output = nbformat.v4.new_output("stream", text="0.5")
            cells += [
                markdown(f'## Exercise {number}. {name} <a id="exercise-{number}"></a>'),
                markdown("**(a)** Halve 1, as in [exercise 1](#exercise-1)."),
                markdown(HINT),
                code("print(half := 1 / 2)", outputs=[output], execution_count=7),
                markdown(f"{ANSWER} 0.5.\n\n<!-- check: half = 0.5\nfrom: half\n-->"),
            ]
        write_notebook(tmp_path / "project", name, *cells)
    return tmp_path / "project"


def join_sources(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return "\n".join(cell.source for cell in notebook.cells)


def list_check_calls(notebook):
    sources = [cell.source for cell in notebook.cells if cell.source.startswith("check(")]
    return "\n".join(sources).splitlines()


def submit_answer(call, answer, capsys):
    exec(call.replace(", ..., ", f", {answer}, "), {"check": check})
    return capsys.readouterr().out


def test_export_can_be_repeated_but_keeps_edits(run_cli, tmp_path):
    for _ in range(2):
        assert run_cli("practice", "ch02", "à faire", cwd=tmp_path).returncode == 0
    path = tmp_path / "à faire/ch02_exercises.ipynb"
    assert "[Solution](solutions/ch02_exercises.ipynb#cell-id=" in join_sources(path)
    assert list(find_broken_links(join_sources(path), path)) == []
    path.write_text("user content")
    assert_one_line_error(run_cli("practice", "ch02", "à faire", cwd=tmp_path), "was kept")
    assert path.read_text() == "user content"


def test_selected_exercises_of_several_notebooks_form_one_notebook(run_cli, project):
    result = run_cli("practice", "first:2", "second:2,1", "out", cwd=project)
    path = project / "out/first_2_second_2_1.ipynb"
    text = join_sources(path)
    assert re.findall(r"## Exercise (\d. \w+)", text) == ["2. first", "2. second", "1. second"]
    assert len(set(re.findall(r'<a id="(.+?)"', text))) == 3
    assert text.count(HINT) == text.count('check("') == text.count("[Solution](../notebooks/") == 3
    assert list(find_broken_links(text, path)) == []
    assert "jupyter-lab --notebook-dir=. out" in result.stdout


def test_handout_keeps_the_shared_instructions_but_not_the_chapters_contents(run_cli, tmp_path):
    run_cli("practice", "ch03:8", ".", "--no-checks", cwd=tmp_path)
    text = join_sources(tmp_path / "ch03_exercises_8_no_checks.ipynb")
    assert text.startswith("# Chapter 3 exercises: linear regression\n\nRun the set-up cell")
    assert "To **report a fit**" in text


def test_no_checks_leaves_out_checks_hints_and_solution_links(run_cli, project):
    run_cli("practice", "first:1", "out", "--no-checks", cwd=project)
    (path,) = (project / "out").iterdir()
    assert "Halve 1" in join_sources(path)
    assert not re.search("check|Hint|Solution|0.5", join_sources(path))


def test_solutions_have_the_selected_exercises_with_their_outputs(run_cli, project):
    run_cli("practice", "first:2", "out", "--solutions", cwd=project)
    path = project / "out/first_2_solutions.ipynb"
    assert re.findall(r"## Exercise (\d)", join_sources(path)) == ["2"]
    assert "<!--" not in join_sources(path)
    *_, solution, answer = nbformat.read(path, 4).cells
    assert (solution.execution_count, solution.outputs[0].text) == (2, "0.5")
    assert answer.source.startswith(ANSWER)


@pytest.mark.parametrize("entry", PROBLEM_SETS, ids=lambda entry: entry.name)
def test_practice_copy_has_tasks_and_working_checks_but_no_solution(entry, capsys):
    notebook = read_notebook(entry.path)
    practice = build_practice_notebook([Selection(entry.path.name, notebook)])
    sources = [cell.source for cell in practice.cells]
    assert not any(cell.get("outputs") for cell in practice.cells)
    for part in (part for section in parse_sections(notebook) for part in section.parts):
        task_start = re.split(r"\[|\n*<!--", part.task.node.source)[0]
        assert any(source.startswith(task_start) for source in sources)
        assert not any(cell.node.source in sources for cell in part.solution)

    values = [v for cell in notebook.cells for v in parse_checked_values(get_markdown(cell))]
    assert values
    for call, value in zip(list_check_calls(practice), values, strict=True):
        for known in [value.expected, *value.alternatives]:
            verdict = ": right." if known.is_correct else ": not yet."
            assert verdict in submit_answer(call, known.literal, capsys)
        literal = value.expected.literal
        wrong_answer = "'no such choice'" if '"' in literal else f"-1.02 * {literal} or -1"
        assert ": not yet." in submit_answer(call, wrong_answer, capsys)


def test_practice_copy_from_release_0_1_still_runs_and_checks(run_cli, tmp_path, capsys):
    path = (ROOT / "tests/cli/release_0_1/practice_copy.json").copy(tmp_path / "practice.ipynb")
    assert run_cli("run", path, cwd=tmp_path).returncode == 0
    calls = list_check_calls(read_notebook(path))
    for index, answer in [(0, 0.6723), (10, 4.985e-06), (17, 490), (-1, 0.4794)]:
        assert submit_answer(calls[index], answer, capsys).endswith(": right.\n")
        assert ": not yet." in submit_answer(calls[index], 2 * answer, capsys)
