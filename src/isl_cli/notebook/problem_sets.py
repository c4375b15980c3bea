"""Build a practice notebook, or the matching solved one, from selected exercises."""

import copy
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from nbformat import NotebookNode, v4

from isl_cli.notebook.checked_values import CheckedValue, parse_checked_values
from isl_cli.notebook.structure import (
    ANCHOR,
    COMMENT,
    EXERCISE,
    Section,
    get_markdown,
    parse_sections,
)
from isl_helpers.answer_check import encode_answer

INSTRUCTIONS = "This is a practice copy. Run the set-up, then take the exercises in any order."
CHECK_INSTRUCTIONS = (
    " In a `check` cell, put your number or variable, or your choice in quotes, in place of the "
    "`...` to learn whether it is right."
)
# Code spans and formulas are matched first, so that `f[i](x)` is not read as a link.
LOCAL_LINK = re.compile(
    r"`[^`\n]+`|\$\$.+?\$\$|\$[^$\n]+\$|\[(?P<text>[^\]]+)\]\((?P<target>[^):\s]+)\)", re.DOTALL
)
EXERCISE_LINK = re.compile(r"\]\(#(?:exercise|problem)-\d+\)")
BOLD_LABEL = re.compile(r"\*\*\w+\*\*")
# In the collection, the paragraph under the title describes all the exercises.
INTRODUCTION = re.compile(r"\A(# (?:Chapter|Homework) .*)\n\n.+(?:\n.+)*")


@dataclass
class Selection:
    """Exercises of one notebook, by number. None selects all of them."""

    file_name: str
    notebook: NotebookNode
    numbers: list[int] | None = None
    # The relative URL from the new notebook to the directory of the solved one, if there is one.
    solution_directory: str | None = None

    def list_exercises(self) -> list[Section]:
        exercises = [section for section in parse_sections(self.notebook) if section.exercise]
        if self.numbers is None:
            return exercises
        return [item for number in self.numbers for item in exercises if item.exercise == number]


def build_practice_notebook(selections: list[Selection], checks: bool = True) -> NotebookNode:
    """Tasks and set-up, and with `checks` also hints, `check` cells and links to the solutions."""
    groups: list[list[NotebookNode]] = []
    for selection in selections:
        cells = [_clear_outputs(cell) for cell in _copy_opening(selection)]
        if not groups:
            cells.append(v4.new_markdown_cell(INSTRUCTIONS + CHECK_INSTRUCTIONS * checks))
            if checks:
                cells.append(v4.new_code_cell("from isl_helpers import check"))
        for section in selection.list_exercises():
            cells += _build_practice_cells(section, checks)
            if checks and selection.solution_directory:
                # In a notebook that it has just opened, JupyterLab finds cell ids but no anchors.
                cell_id = section.cells[0].node.get("id")
                fragment = f"cell-id={cell_id}" if cell_id else section.anchor
                link = f"[Solution]({quote(selection.file_name)}#{fragment})"
                cells.append(v4.new_markdown_cell(link))
        groups.append(cells)
    return _assemble_notebook(selections, groups, "practice")


def build_solved_notebook(selections: list[Selection]) -> NotebookNode:
    groups = []
    for selection in selections:
        cells = _copy_opening(selection)
        for section in selection.list_exercises():
            hints = [part.hint for part in section.parts]
            cells += [cell.node for cell in section.cells if cell not in hints]
        groups.append(cells)
    notebook = _assemble_notebook(selections, groups, "solution")
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code_cells, start=1):
        for node in [cell, *cell.outputs]:
            if node.get("execution_count"):
                node.execution_count = count
    return notebook


def _copy_opening(selection: Selection) -> list[NotebookNode]:
    cells = [copy.deepcopy(cell.node) for cell in parse_sections(selection.notebook)[0].cells]
    if selection.numbers is None:
        return cells
    for cell in cells:
        if cell.cell_type == "markdown":
            paragraphs = INTRODUCTION.sub(r"\1", cell.source).split("\n\n")
            cell.source = "\n\n".join(
                text for text in paragraphs if not _is_table_of_contents(text)
            )
    return [cell for cell in cells if cell.source]


def _is_table_of_contents(paragraph: str) -> bool:
    """Whether `paragraph` is a list of links to exercises, or the bold label of such a list."""
    return len(EXERCISE_LINK.findall(paragraph)) > 1 or bool(BOLD_LABEL.fullmatch(paragraph))


def _clear_outputs(cell: NotebookNode) -> NotebookNode:
    return v4.new_code_cell(cell.source) if cell.cell_type == "code" else cell


def _build_practice_cells(section: Section, checks: bool) -> Iterator[NotebookNode]:
    for part in section.parts:
        yield part.task.node
        if checks and part.hint:
            yield part.hint.node
        if not part.letter and len(section.parts) > 1:
            continue
        if any(cell.node.cell_type == "code" for cell in part.solution):
            yield v4.new_code_cell("# Your code")
        prefix = f"{section.exercise}({part.letter})" if part.letter else str(section.exercise)
        calls = [
            _format_check_call(prefix, value)
            for cell in part.solution
            for value in parse_checked_values(get_markdown(cell.node))
        ]
        if checks and calls:
            yield v4.new_code_cell("\n".join(calls))
        yield v4.new_markdown_cell("*Your answer.*")


def _format_check_call(prefix: str, value: CheckedValue) -> str:
    question = f"{prefix} {value.label}"
    alternatives = [(item.literal, item.is_correct, item.message) for item in value.alternatives]
    code = encode_answer(question, value.expected.literal, alternatives)
    return f'check({json.dumps(question, ensure_ascii=False)}, ..., "{code}")'


def _assemble_notebook(
    selections: list[Selection], groups: list[list[NotebookNode]], id_prefix: str
) -> NotebookNode:
    cells: list[NotebookNode] = []
    for index, (selection, group) in enumerate(zip(selections, groups, strict=True)):
        anchors = {name for cell in group for name in ANCHOR.findall(get_markdown(cell))}
        # Two chapters can both have an exercise 8.
        suffix = f"-{index + 1}" if index else ""
        for cell in map(copy.deepcopy, group):
            if cell.cell_type == "markdown":
                markdown = COMMENT.sub("", cell.source)
                cell.source = _relocate_links(markdown, selection, anchors, suffix)
            # Fixed ids make a second export identical to the first.
            # Solution links point to the ids of the exercises' heading cells.
            if index or "id" not in cell or not EXERCISE.match(get_markdown(cell)):
                cell.id = f"{id_prefix}-{len(cells) + 1}"
            cells.append(cell)
    metadata = {
        key: value for key, value in selections[0].notebook.metadata.items() if key != "isl"
    }
    return v4.new_notebook(cells=cells, metadata=metadata)


def _relocate_links(markdown: str, selection: Selection, anchors: set[str], suffix: str) -> str:
    """Keep each link whose target the new notebook can reach, and only the text of the others."""

    def relocate_link(match: re.Match[str]) -> str:
        text, target = match["text"], match["target"]
        if target is None:
            return match[0]
        if target.startswith("#"):
            return f"[{text}]({target}{suffix})" if target[1:] in anchors else text
        if selection.solution_directory and target.startswith(quote(selection.file_name)):
            return f"[{text}]({selection.solution_directory}/{target})"
        return text

    return ANCHOR.sub(rf'<a id="\1{suffix}"></a>', LOCAL_LINK.sub(relocate_link, markdown))
