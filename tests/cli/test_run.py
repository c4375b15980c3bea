"""`isl-notebooks run`, called as a user calls it."""

import os
import shutil
import signal
import subprocess
import time
from importlib import metadata

import nbformat
import psutil
import pytest

from isl_cli.commands.run import run_notebooks
from notebook_builders import assert_one_line_error, code, markdown, read_tree, write_notebook

FIGURE_CELLS = [
    code("import matplotlib.pyplot as plt\nplt.plot([1, 3])\nplt.show()"),
    markdown("*Figure: a line. It rises.*"),
]


@pytest.fixture
def project(tmp_path):
    return tmp_path / "mes études"


def read_outputs(path):
    return nbformat.read(path, 4).cells[0].outputs


def test_run_refreshes_outputs_and_a_second_run_changes_nothing(run_cli, project):
    path = write_notebook(project, "a", code("6 * 7"), *FIGURE_CELLS)
    assert run_cli("run", cwd=project).returncode == 0
    assert read_outputs(path)[0].data["text/plain"] == "42"
    assert (project / "figures/a/a-line.png").read_bytes().startswith(b"\x89PNG")
    before = read_tree(project)
    assert run_cli("run", "a.ipynb", cwd=project / "notebooks", MPLBACKEND="Agg").returncode == 0
    assert read_tree(project) == before

    (project / "figures/a/user.png").write_bytes(b"user content")
    path.write_bytes(path.read_bytes().replace(b"a line.", b"a slope."))
    run_cli("run", cwd=project)
    assert {file.name for file in project.glob("figures/a/*.png")} == {"a-slope.png", "user.png"}


def test_user_file_with_the_name_of_an_export_is_kept(run_cli, project):
    write_notebook(project, "a", *FIGURE_CELLS)
    figure_path = project / "figures/a/a-line.png"
    figure_path.parent.mkdir(parents=True)
    figure_path.write_bytes(b"user content")
    for _ in range(2):
        assert "Kept your" in run_cli("run", cwd=project).stdout
        assert figure_path.read_bytes() == b"user content"


def test_failed_notebooks_are_reported_and_unchanged_while_the_rest_run(run_cli, project):
    write_notebook(project, "error", markdown("# Title"), code("1 / 0"))
    write_notebook(project, "crash", code("import os; os._exit(1)"))
    write_notebook(project, "read_only", code("1")).chmod(0o444)
    (project / "notebooks/invalid.ipynb").write_text('{"cells": [')
    before = read_tree(project)
    valid_path = write_notebook(project, "valid", code("1"))
    result = run_cli("run", cwd=project)
    assert result.returncode == 1
    assert "error: FAILED: cell 2 (`1 / 0`): ZeroDivisionError" in result.stderr
    assert "crash: FAILED: cell 1: the kernel died" in result.stderr
    assert "read_only.ipynb is read-only" in result.stderr
    assert "invalid.ipynb is not a valid notebook" in result.stderr
    assert len(result.stderr.splitlines()) == 4
    assert before.items() <= read_tree(project).items()
    assert read_outputs(valid_path)


def test_cell_that_exceeds_the_timeout_fails(run_cli, project):
    write_notebook(project, "a", code("import time; time.sleep(200)"))
    before = read_tree(project)
    result = run_cli("run", "--timeout", "1", cwd=project)
    assert_one_line_error(result, "cell 1 exceeded the timeout of 1 s")
    assert read_tree(project) == before


def test_upward_search_finds_only_this_collection(run_cli, project):
    thesis_path = write_notebook(project, "thesis", code("1"))
    (working_directory := project / "unrelated").mkdir()
    assert_one_line_error(run_cli("run", cwd=working_directory), "no copy of this collection")
    lesson_path = write_notebook(project, "lesson", code("1"), chapter=2, kind="lesson")
    assert run_cli("run", cwd=working_directory).returncode == 0
    assert read_outputs(lesson_path)
    assert not read_outputs(thesis_path)


def test_path_selects_that_file_and_not_its_namesake(run_cli, project):
    original_path = write_notebook(project, "a", *FIGURE_CELLS)
    (project / "my-work").mkdir()
    copy_path = shutil.copy(original_path, project / "my-work")
    assert run_cli("run", "my-work/a.ipynb", cwd=project).returncode == 0
    assert read_outputs(copy_path)
    assert not read_outputs(original_path)
    assert not (project / "figures").exists()


def test_edit_saved_during_the_run_is_kept(run_cli, project):
    path = write_notebook(project, "a", code("_ = open('a.ipynb', 'a').write('  ')"))
    before = path.read_bytes()
    assert "modified during execution" in run_cli("run", cwd=project).stderr
    assert path.read_bytes() == before + b"  "


@pytest.mark.parametrize(("ci", "status", "word"), [("", 0, "skipped"), ("true", 1, "FAILED")])
def test_missing_data_is_skipped_except_in_ci(run_cli, project, ci, status, word):
    source = "import isl_helpers\nraise isl_helpers.DataUnavailableError('Put it here')"
    write_notebook(project, "a", code(source))
    before = read_tree(project)
    result = run_cli("run", cwd=project, CI=ci)
    assert result.returncode == status
    assert all(text in result.stdout + result.stderr for text in [word, "Put it here"])
    assert read_tree(project) == before


def test_missing_extra_is_skipped_except_in_ci(project, monkeypatch, capsys):
    write_notebook(project, "a", code("1"), chapter=10, kind="exercises", extra="deep-learning")
    monkeypatch.setattr(metadata, "distributions", lambda name: [])
    monkeypatch.chdir(project)
    monkeypatch.delenv("CI", raising=False)
    run_notebooks([], timeout=60)
    output = capsys.readouterr().out
    assert "skipped. The `deep-learning` extra is not installed. Install it with: " in output
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SystemExit):
        run_notebooks([], timeout=60)
    assert "FAILED" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_changes_no_file_and_leaves_no_kernel(cli_executable, cli_environment, project):
    source = "import os, time\nos.mkdir(f'../../kernel-{os.getpid()}')\ntime.sleep(200)"
    for name in "abcde":
        write_notebook(project, name, code(source))
    before = read_tree(project)
    with subprocess.Popen(
        [cli_executable, "run"],
        cwd=project,
        env=cli_environment,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        # A test runner started in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        deadline = time.monotonic() + 120
        while not list(project.parent.glob("kernel-*")) and time.monotonic() < deadline:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        message = process.communicate(timeout=120)[1]
    assert process.returncode == 130
    assert message.strip() == "isl-notebooks: interrupted. Unfinished files are as they were."
    assert read_tree(project) == before
    kernel_ids = [
        int(path.name.removeprefix("kernel-")) for path in project.parent.glob("kernel-*")
    ]
    assert kernel_ids
    assert not any(map(psutil.pid_exists, kernel_ids))
