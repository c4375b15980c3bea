"""Plant each fault of docs/checks.md in a small notebook of its own, and see it reported."""

import copy
import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import nbformat
import pytest

from notebook_builders import ROOT, code, markdown, write_notebook
from notebook_checks import agreement
from notebook_checks.answer_key import ComparisonCounts
from notebook_checks.static import find_static_problems

SETUP = """import matplotlib.pyplot as plt
from IPython.display import HTML
from isl_helpers import DataUnavailableError, slider, use_style
use_style()"""
CHECK = (
    "<!-- check: third = 33.33\nfrom: third\nexplain: 66.67\nfrom: 2 * third\nsay: Halve it.\n-->"
)
CELLS = [
    markdown("# Sample\n\nGo to [the first exercise](#exercise-1)."),
    code(SETUP),
    markdown('## Exercise 1. Thirds <a id="exercise-1"></a>\n\nShare 100 kg.'),
    markdown("**(a)** How much is a third?"),
    code("third = 100 / 3\nprint(f'{third:.3f}')\nHTML('<td>1</td>')"),
    markdown(f"**Answer.** A third of 100 kg is **33.3 kg**.\n\n{CHECK}"),
    markdown("**(b)** Plot it."),
    code("plt.plot([1, 2, 3, 4], [1, 4, 2, 5], 'o')\nplt.xlabel('Weight (kg)')\nplt.show()"),
    markdown(
        '*Figure: four weights. They rise.*\n\n**Answer.** **Up**. <!-- check: way = "up" -->'
    ),
    markdown('## Exercise 2. Halves <a id="exercise-2"></a>\n\nHalve it.'),
    code("half = 100 / 2\nprint(half)"),
    code("slider(lambda k: plt.subplots()[1].plot([0, k, 9]), [2, 6], 'K')"),
    markdown("*Figure: a bent line. It moves.*\n\n**Answer.** Half is 50 kg."),
]
KEY = {"1a": {"kind": "exact", "how": "100 / 3", "third": 100 / 3}}
ANSWERS = "def collect_exercise_1(nb):\n    return {'1a': {'third': nb.third}}\n"
SPEC = '[tolerance]\nrelative = 1e-8\n[parts]\n1 = "ab"\n2 = ""\n'
CARD = '<details id="a">\n<summary>Why?</summary>\n\nBecause.\n\n</details>'


def replace_source(number, old, new):
    def plant_fault(case):
        assert old in case.cells[number - 1].source
        case.cells[number - 1].source = case.cells[number - 1].source.replace(old, new)

    return plant_fault


def append_output(kind, **content):
    return lambda case: case.cells[4].outputs.append(nbformat.v4.new_output(kind, **content))


def append_text(text):
    return append_output("stream", text=text)


def delete_cells(first, last):
    return lambda case: case.cells.__delitem__(slice(first - 1, last))


def update_cell(**fields):
    return lambda case: case.cells[4].update(fields)


# Name: the function that plants the fault, and the text expected in the report.
STATIC_FAULTS = {
    "prose": (replace_source(6, "33.3 kg", "33.4 kg"), "cell 6: 33.4 is not in the outputs"),
    "prose_of_other_exercise": (replace_source(13, "50 kg", "33.3 kg"), "13: 33.3 is not in"),
    "missing_exercise": (delete_cells(10, 13), "cell 1: has exercises [1]"),
    "missing_part": (delete_cells(7, 9), "cell 3: has parts 'a'"),
    "unanswered": (replace_source(6, "**Answer.**", ""), "cell 4: this task is unanswered"),
    "answer_in_task": (replace_source(4, "?", "? **Answer.** Some."), "4: a task or hint holds"),
    "two_setups": (lambda c: c.cells.insert(2, code("pass")), "cell 3: a problem set has one"),
    "setup_definition": (replace_source(2, "use_style()", "n = 1"), "2: the set-up cell has a def"),
    "no_anchor": (replace_source(10, '<a id="exercise-2"></a>', ""), "10: the heading lacks"),
    "broken_anchor": (replace_source(1, "-1", "-7"), "cell 1: the link to #exercise-7"),
    "broken_file": (replace_source(1, "#exercise-1", "x.ipynb"), "cell 1: the link to x.ipynb"),
    "no_alt_text": (replace_source(9, "*Figure: four", "Four"), "cell 8: a figure has no alt"),
    "image_without_alt": (replace_source(13, "kg.", "kg. ![](#exercise-1)"), "13: an image has no"),
    "stale_alt_text": (replace_source(9, "rise.*", "fall.*"), "8: the stored alt text is stale"),
    "invalid_card": (replace_source(13, "kg.", "kg. <details></details>"), "13: a review card"),
    "duplicate_card": (replace_source(13, "kg.", f"kg.{CARD}{CARD}"), "13: two review cards"),
    "misplaced_hint": (replace_source(13, "kg.", 'kg. <details class="hint">'), "13: a hint must"),
    "check_without_expression": (replace_source(6, "from: third\n", ""), "33.33 has no `from:`"),
    "check_of_literal": (replace_source(6, "from: third", "from: 33.33"), "is a literal"),
    "check_without_message": (replace_source(6, "say: Halve it.\n", ""), "has no `say:`"),
    "invalid_check": (replace_source(6, "say:", "print:"), "has an invalid line"),
    "choice_not_in_answer": (replace_source(9, '"up"', '"down"'), "is not in bold"),
    "unexecuted": (update_cell(execution_count=None), "cell 5: was never executed"),
    "out_of_order": (update_cell(execution_count=9), "cell 5: ran out of order"),
    "ignored": (replace_source(5, "third =", "# NBVAL_IGNORE_OUTPUT\nthird ="), "5: is exempted"),
    "skipped": (update_cell(metadata={"tags": ["nbval-skip"]}), "cell 5: is exempted"),
    "stderr": (append_output("stream", name="stderr", text="x"), "5: the output holds a warning"),
    "warning": (append_text("UserWarning: x"), "cell 5: the output holds a warning"),
    "traceback": (append_output("error", ename="E", evalue="", traceback=[]), "holds a traceback"),
    "posix_path": (append_text("at /home/me/a.csv"), "cell 5: the output holds a local path"),
    "windows_path": (append_text(r"C:\Users\me"), "cell 5: the output holds a local path"),
    "address": (append_text("<object at 0x7f3a>"), "cell 5: the output holds a memory address"),
    "truncated": (append_text("0  1\n..  ...\n9  1"), "cell 5: the output holds a truncated"),
    "stale_file": (lambda c: c.figure_path.write_bytes(b"old"), "four-weights.png in figures/ is"),
    "missing_file": (lambda c: c.figure_path.unlink(), "8: four-weights.png in figures/ is stale"),
    "extra_file": (lambda c: c.figure_path.with_stem("old").touch(), "old.png in figures/ is"),
}
EXECUTED_FAULTS = {
    "number": (replace_source(11, "100 / 2", "101 / 2"), "Cell 11: Cell outputs differ"),
    "table": (replace_source(5, "<td>1", "<td>2"), "Cell 5: Cell outputs differ"),
    "moved_point": (replace_source(8, "4, 2, 5]", "4, 2.2, 5]"), "Cell 8: The figure differs"),
    "label": (replace_source(8, "(kg)", "(kq)"), "Cell 8: Cell outputs differ"),
    "slider_frame": (replace_source(12, "k, 9]", "min(k, 5), 9]"), "Cell 12: The figure differs"),
    "shared_variable": (replace_source(11, "100 / 2", "round(third) + 17.0"), "only the set-up"),
    "checked_value": (replace_source(6, "= 33.33", "= 33.34"), "'third' is written 33.34"),
    "other_known_value": (replace_source(6, "66.67", "66.66"), "'third' is written 66.66"),
    "disagreement": (lambda c: c.key["1a"].update(third=33.33334), "cell 3: 1a.third is 33.33"),
    "unmatched": (lambda c: c.key.update({"2": KEY["1a"]}), "no actual value for entry 2"),
    "deleted_key": (lambda c: c.key.clear(), "there is no key.json"),
    "stale_agreement": (lambda c: setattr(c.counts, "exact", 2), "agreement.md is stale"),
}
OTHER_CASES = {
    "valid": lambda _: None,
    "offline": replace_source(11, "half = ", "raise DataUnavailableError('Put it here')\nhalf = "),
    "missing_extra": lambda c: c.metadata.update(chapter=1, kind="exercises", extra="absent"),
}


@pytest.fixture(scope="module")
def project(run_cli, tmp_path_factory):
    root = tmp_path_factory.mktemp("planted")
    sample_path = write_notebook(root, "sample", *CELLS)
    assert run_cli("run", cwd=root).returncode == 0
    faults = {name: plant for name, (plant, _) in (STATIC_FAULTS | EXECUTED_FAULTS).items()}
    reports = {}
    for name, plant_fault in (faults | OTHER_CASES).items():
        figure_directory = shutil.copytree(root / "figures/sample", root / "figures" / name)
        case = SimpleNamespace(
            cells=nbformat.read(sample_path, 4).cells,
            metadata={},
            key=copy.deepcopy(KEY),
            figure_path=figure_directory / "four-weights.png",
            counts=ComparisonCounts(exact=1),
        )
        plant_fault(case)
        write_notebook(root, name, *case.cells, **case.metadata)
        (reference_directory := root / "tests/reference" / name).mkdir(parents=True)
        (reference_directory / "answers.py").write_text(ANSWERS)
        (reference_directory / "spec.toml").write_text(SPEC)
        if case.key:
            (reference_directory / "key.json").write_text(json.dumps(case.key))
        reports[name] = agreement.format_report(name, case.counts, {})
    (root / "docs").mkdir()
    (root / "docs/agreement.md").write_text(agreement.format_page("", reports), encoding="utf-8")
    # This metadata precedes the installed package's on the path, and declares an absent extra.
    (metadata_directory := root / "isl_notebooks-0.dist-info").mkdir()
    (metadata_directory / "METADATA").write_text(
        "Name: isl-notebooks\nVersion: 0\nRequires-Dist: absent-package; extra == 'absent'\n"
    )
    shutil.copy(ROOT / "pyproject.toml", root)
    return root


def run_pytest(project, names, *options, ci=""):
    """Each notebook's failure messages and skip reasons, under the project's own settings."""
    search_path = os.pathsep.join([str(ROOT / "src"), str(ROOT / "tests")])
    arguments = [*(f"notebooks/{name}.ipynb" for name in names), "-n0", "--color=no", *options]
    subprocess.run(
        [sys.executable, "-m", "pytest", *arguments, "--junitxml=report.xml"],
        cwd=project,
        env=os.environ | {"PYTHONPATH": search_path, "CI": ci},
        capture_output=True,
        timeout=500,
    )
    outcomes = {}
    for test in ElementTree.parse(project / "report.xml").iter("testcase"):
        messages = outcomes.setdefault(test.get("classname").split(".")[1], [])
        messages += [f"{part.tag}: {part.text}" for part in test if part.tag != "properties"]
    assert set(outcomes) == set(names)
    return outcomes


@pytest.fixture(scope="module")
def outcomes(project):
    return run_pytest(project, [*EXECUTED_FAULTS, *OTHER_CASES])


def test_valid_notebook_passes(project, outcomes):
    assert find_static_problems(project / "notebooks/valid.ipynb") == []
    assert outcomes["valid"] == []


@pytest.mark.parametrize("name", STATIC_FAULTS)
def test_static_fault_is_reported(project, name):
    problems = find_static_problems(project / f"notebooks/{name}.ipynb")
    assert STATIC_FAULTS[name][1] in "\n".join(problems)


@pytest.mark.parametrize("name", EXECUTED_FAULTS)
def test_executed_fault_is_reported(outcomes, name):
    failures = [message for message in outcomes[name] if message.startswith("failure")]
    assert EXECUTED_FAULTS[name][1] in "\n".join(failures)


@pytest.mark.parametrize(
    ("name", "reason"), [("offline", "Put it here"), ("missing_extra", "Install it with: ")]
)
def test_unavailable_notebook_is_skipped_except_in_ci(outcomes, project, name, reason):
    assert outcomes[name]
    assert all(message.startswith("skipped") and reason in message for message in outcomes[name])
    assert run_pytest(project, [name], ci="true")[name][0].startswith("failure")


def test_update_agreement_after_a_partial_run_keeps_the_other_rows(project, tmp_path):
    project = shutil.copytree(project, tmp_path / "project")
    page_path = project / "docs/agreement.md"
    expected = agreement.parse_reports(page_path.read_text(encoding="utf-8"))
    name = "stale_agreement"
    expected[name] = agreement.format_report(name, ComparisonCounts(exact=1), {})
    assert run_pytest(project, [name], "--update-agreement") == {name: []}
    assert agreement.parse_reports(page_path.read_text(encoding="utf-8")) == expected
