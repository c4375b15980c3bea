"""Adds the checks that need a kernel to nbval's tests, so that each notebook is executed once."""

import json
import os
import re
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError

from isl_cli.errors import UnavailableError, UserError
from isl_cli.extras import check_extra
from isl_cli.notebook.catalog import read_entry
from isl_cli.notebook.checked_values import parse_checked_values
from isl_cli.notebook.execution import (
    UNAVAILABLE_ERROR_NAME,
    build_kernel_environment,
    is_skipping_allowed,
)
from isl_cli.notebook.structure import get_markdown, parse_sections
from notebook_checks import agreement
from notebook_checks.answer_key import AnswerKey
from notebook_checks.checked_values import matches_literal
from notebook_checks.images import EMBEDDED_PNG, compare_images, extract_images
from notebook_checks.spec import get_reference_directory, read_spec

NOTEBOOK_RUN = pytest.StashKey()
MAX_REPORTED_PROBLEMS = 30


class KernelError(Exception):
    """Code that a check executed in the kernel raised an exception."""


class Check(pytest.Item):
    """A test whose function yields a message for each problem in cell `cell_number`."""

    def __init__(self, *, find_problems, cell_number, **options):
        super().__init__(**options)
        self.find_problems, self.cell_number = find_problems, cell_number

    def runtest(self):
        try:
            problems = list(self.find_problems())[:MAX_REPORTED_PROBLEMS]
        except KernelError as error:
            problems = [str(error)]
        if problems:
            prefix = f"{self.path.name}, cell {self.cell_number}"
            pytest.fail("\n".join(f"{prefix}: {problem}" for problem in problems), pytrace=False)

    def reportinfo(self):
        return self.path, 0, f"{self.path.name}: {self.name}"


class NotebookRun:
    """One notebook's tests, in the order in which they use its kernel."""

    def __init__(self, collector):
        self.collector, self.path = collector, collector.path
        self.sections = parse_sections(collector.nb)
        self.skip_reason = None
        self.reference_directory = get_reference_directory(self.path)
        self.answers_path = self.reference_directory / "answers.py"
        self.key = None
        if (key_path := self.reference_directory / "key.json").exists():
            self.key = AnswerKey(json.loads(key_path.read_bytes()), read_spec(self.path))
        # Slider frames are compared as images, with a tolerance, instead of as text.
        collector.sanitize_patterns[EMBEDDED_PNG] = ""

    def create_check(self, name, cell_number, function, *arguments):
        find_problems = partial(function, *arguments)
        return Check.from_parent(
            self.collector, name=name, cell_number=cell_number, find_problems=find_problems
        )

    def create_items(self, nbval_cells):
        source = self.answers_path.read_text("utf-8") if self.answers_path.exists() else ""
        collectors = re.findall(r"(?m)^def (collect_\w+)", source)
        nbval_cells = iter(nbval_cells)
        for section in self.sections:
            yield from self.create_section_items(section, nbval_cells)
            if (function := f"collect_exercise_{section.exercise}") in collectors:
                name = f"R's answers to {section.exercise}"
                yield self.create_check(name, section.cells[0].number, self.compare_key, function)
        if "collect_lesson" in collectors:
            yield self.create_check("R's answers", 1, self.compare_key, "collect_lesson")
        if self.key:
            self.agreement_check = self.create_check("agreement with R", 1, self.check_agreement)
            yield self.agreement_check

    def create_section_items(self, section, nbval_cells):
        if section.exercise:
            name = f"reset for {section.exercise}"
            yield self.create_check(name, section.cells[0].number, self.reset_namespace)
        alternative_checks = []
        for number, node in section.cells:
            if node.cell_type == "code":
                # nbval counts code cells from 0; every message here counts all cells from 1.
                options = next(nbval_cells).options
                yield IPyNbCell.from_parent(
                    self.collector,
                    name=f"Cell {number}",
                    cell_num=number,
                    cell=node,
                    options=options,
                )
            if values := parse_checked_values(get_markdown(node)):
                expected = [(value.label, value.expected) for value in values]
                yield self.create_check(
                    f"checked values {number}", number, self.verify_values, expected
                )
                if others := [(v.label, known) for v in values for known in v.alternatives]:
                    name = f"other known values {number}"
                    alternative_checks.append(
                        self.create_check(name, number, self.verify_values, others)
                    )
        yield from alternative_checks

    def execute_code(self, code, description):
        reply = self.collector.kernel.kc.execute_interactive(
            code,
            store_history=False,
            stop_on_error=False,
            output_hook=lambda _: None,
            timeout=self.collector.config.option.nbval_cell_timeout,
        )["content"]
        if reply["status"] != "ok":
            raise KernelError(f"{description} failed: {reply['ename']}: {reply['evalue']}")

    def evaluate_expression(self, expression):
        with TemporaryDirectory() as temporary_directory:
            result_path = Path(temporary_directory) / "result.json"
            script = (
                f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n"
                "from notebook_checks.kernel_side import save_result\n"
                f"save_result({expression!r}, variables, {str(self.answers_path)!r}, "
                f"{str(result_path)!r})"
            )
            self.execute_code(f"exec({script!r}, {{'variables': globals()}})", f"`{expression}`")
            return json.loads(result_path.read_bytes())

    def reset_namespace(self):
        """Delete every variable and run the set-up again, so that the exercise stands alone.

        The stored outputs come from a run from top to bottom, so both ways are tested at once.
        """
        setup = [cell.node.source for cell in self.sections[0].cells if "outputs" in cell.node]
        self.execute_code("\n".join(["%reset -f", *setup]), "the set-up cell")
        return []

    def verify_values(self, labeled_values):
        for label, known in labeled_values:
            if known.expression:
                actual = self.evaluate_expression(known.expression)
                if not matches_literal(actual, known.literal):
                    result = f"`{known.expression}` is {actual!r}"
                    yield f"'{label}' is written {known.literal}, but {result}"

    def compare_key(self, function_name):
        if not self.key:
            return [f"answers.py has {function_name}, but there is no key.json"]
        return self.key.compare_entries(self.evaluate_expression(f"answers.{function_name}(nb)"))

    def check_agreement(self):
        for name in sorted(self.key.unmatched):
            yield f"no actual value for entry {name} of key.json"
        if self.key.counts.problems:
            yield f"{len(self.key.counts.problems)} values disagree with key.json"
        name = self.path.stem
        report = agreement.format_report(name, self.key.counts, self.key.spec.not_compared)
        self.agreement_check.user_properties.append(("agreement", {name: report}))
        page = (self.path.parents[1] / "docs" / "agreement.md").read_text(encoding="utf-8")
        is_current = agreement.parse_reports(page).get(name) == report
        if not is_current and not self.collector.config.option.update_agreement:
            yield "docs/agreement.md is stale; use `pytest notebooks --update-agreement`"


def pytest_addoption(parser):
    parser.addoption("--update-agreement", action="store_true", help="update docs/agreement.md")
    parser.addoption("--update-book-index", action="store_true", help="update docs/book-index.md")


def pytest_configure(config):
    ipython_directory = TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(ipython_directory.cleanup)
    os.environ.update(build_kernel_environment(ipython_directory.name))
    # ipykernel selects the inline backend when none is set, and the test process needs another.
    del os.environ["MPLBACKEND"]
    if config.option.update_agreement and not hasattr(config, "workerinput"):
        config.pluginmanager.register(agreement.AgreementWriter(config.rootpath))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        run = collector.stash[NOTEBOOK_RUN] = NotebookRun(collector)
        try:
            if extra := read_entry(collector.path).extra:
                check_extra(extra)
            report.result = list(run.create_items(report.result))
        except UserError as error:
            item = run.create_check("preconditions", 1, list, [str(error)])
            if isinstance(error, UnavailableError) and is_skipping_allowed():
                run.skip_reason = str(error)
            report.result = [item]
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    run = item.parent.stash.get(NOTEBOOK_RUN, None)
    if run and run.skip_reason:
        pytest.skip(run.skip_reason)
    try:
        result = yield
    except NbCellError as error:
        raised = next((output for output in item.test_outputs or [] if "ename" in output), {})
        if raised.get("ename") == UNAVAILABLE_ERROR_NAME and is_skipping_allowed():
            run.skip_reason = raised.evalue
            pytest.skip(run.skip_reason)
        if raised.get("ename") == "NameError":
            error.args = (f"{error}. An exercise may use only the set-up cell and its own cells",)
        raise
    if isinstance(item, IPyNbCell):
        stored, drawn = (list(extract_images(o)) for o in (item.cell.outputs, item.test_outputs))
        if len(stored) != len(drawn) or not all(map(compare_images, stored, drawn, strict=True)):
            item.raise_cell_error("The figure differs from the stored one")
    return result
