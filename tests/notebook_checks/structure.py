"""Checks on a notebook as it is stored. Each yields (cell number, problem)."""

import ast
import re
from functools import cache
from urllib.parse import unquote, urlsplit

from nbval.plugin import find_comment_markers, find_metadata_tags

from isl_cli.notebook.figures import extract_figures, get_figure_directory
from isl_cli.notebook.structure import ANSWER, CARD, get_markdown, parse_sections
from notebook_checks.spec import read_spec

LINK = re.compile(r"\]\(([^)\s]+)\)|(?:href|src)=\"([^\"]+)\"")
CODE_OR_MATHS = re.compile(r"```.*?```|`[^`\n]+`|\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)
OUTPUT_FAULTS = {
    "a warning": r"\w*Warning:",
    "a traceback": r"Traceback \(most recent call last\)",
    "a local path": r"(?<![\w/.)<])/(?:home|Users|root|tmp|var|opt|usr|mnt|work|private)\w*/"
    r"|\b[A-Z]:\\+\w|site-packages",
    "a memory address": r" at 0x[0-9a-fA-F]+",
    "a truncated table, whose hidden rows nbval cannot see": r"(?m)^\.\.\.?\s|\s\.\.\.,?\s",
}


def check_execution(notebook):
    expected = 0
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type != "code":
            continue
        expected += 1
        if cell.execution_count != expected:
            state = "was never executed" if cell.execution_count is None else "ran out of order"
            yield number, f"{state}; refresh the notebook with `isl-notebooks run`"
            expected = cell.execution_count or expected
        if any(find_comment_markers(cell.source)) or any(find_metadata_tags(cell.metadata)):
            yield number, "is exempted from nbval; every cell must be compared"


def check_outputs(notebook):
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                yield number, "the output holds a traceback"
            if output.get("name") == "stderr":
                yield number, "the output holds a warning or other text on stderr"
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            for fault, pattern in OUTPUT_FAULTS.items():
                if re.search(pattern, text):
                    yield number, f"the output holds {fault}"


def check_figures(notebook, path):
    directory, stored, seen = get_figure_directory(path), extract_figures(notebook), set()
    for figure in stored:
        if not figure.caption or figure.cell_number in seen:
            yield figure.cell_number, "a figure has no alt text: one per cell, then `*Figure: ...*`"
        elif figure.output.metadata.get("image/png", {}).get("alt") != figure.caption:
            yield figure.cell_number, "the stored alt text is stale; use `isl-notebooks run`"
        seen.add(figure.cell_number)
        file = directory / figure.file_name
        if not file.is_file() or file.read_bytes() != figure.png:
            yield (
                figure.cell_number,
                f"{figure.file_name} in figures/ is stale; use `isl-notebooks run`",
            )
    for extra in sorted(
        {file.name for file in directory.glob("[!.]*")} - {f.file_name for f in stored}
    ):
        yield 1, f"{extra} in figures/ is stale: no cell draws it, so delete it"
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "markdown" and re.search(r'!\[\]|<img(?![^>]*alt="[^"])', cell.source):
            yield number, "an image has no alt text"


@cache
def list_anchors(path):
    """The fragments that a link into this notebook or Markdown file may use."""
    text = path.read_text(encoding="utf-8")
    anchors = {*re.findall(r'<a id=\\?"([\w-]+)', text)}
    anchors.update(f"cell-id={name}" for name in re.findall(r'"id": "([\w-]+)"', text))
    if path.suffix == ".md":
        for heading in re.findall(r"(?m)^#+ (.+)", text):
            anchors.add(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-"))
    return anchors


def find_broken_links(markdown, path):
    """Links to files and anchors that do not exist. Web addresses are not fetched."""
    for match in LINK.finditer(CODE_OR_MATHS.sub("", markdown)):
        link = urlsplit(match[1] or match[2])
        if not link.scheme:
            target = path.parent / unquote(link.path) if link.path else path
            if not target.exists() or (link.fragment and link.fragment not in list_anchors(target)):
                yield link.geturl()


def check_links(notebook, path):
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "markdown":
            for link in find_broken_links(cell.source, path):
                yield number, f"the link to {link} is broken"


def check_setup(notebook):
    opening, *sections = parse_sections(notebook)
    setup = [cell for cell in opening.cells if cell.node.cell_type == "code"]
    if len(setup) > 1 and any(section.exercise for section in sections):
        yield setup[1].number, "a problem set has one set-up cell, and this is a second"
    for number, node in setup[:1]:
        definitions = ast.FunctionDef | ast.ClassDef | ast.Assign
        if any(isinstance(statement, definitions) for statement in ast.parse(node.source).body):
            yield number, "the set-up cell has a definition; it holds only imports and the style"


def check_exercises(notebook, path):
    expected_parts = {int(number): letters for number, letters in read_spec(path).parts.items()}
    sections = parse_sections(notebook)[1:]
    numbers = [section.exercise for section in sections if section.exercise]
    if numbers != list(expected_parts):
        yield 1, f"has exercises {numbers} but spec.toml lists {list(expected_parts)}"
    for section in sections:
        heading_number = section.cells[0].number
        anchor = f"{section.title.split()[0].lower()}-{section.exercise}"
        if not section.anchor or (section.exercise and section.anchor != anchor):
            yield heading_number, "the heading lacks its stable link, such as exercise-9"
        letters = "".join(dict.fromkeys(part.letter for part in section.parts))
        if letters != (expected := expected_parts.get(section.exercise, letters)):
            yield heading_number, f"has parts '{letters}' but spec.toml lists '{expected}'"
        for part in section.parts:
            is_answered = any(c.node.source.partition(ANSWER)[2].strip() for c in part.solution)
            if not is_answered and (part.letter or not letters):
                yield part.task.number, f"this task is unanswered: no cell with {ANSWER} follows it"
            for cell in filter(None, [part.task, part.hint]):
                if ANSWER in cell.node.source:
                    yield cell.number, "a task or hint holds an answer, which practice copies show"


def check_hints_and_cards(notebook):
    card_ids = set()
    for section in parse_sections(notebook):
        hints = [part.hint for part in section.parts]
        for cell in section.cells:
            cards = CARD.findall(markdown := get_markdown(cell.node))
            if 'class="hint"' in markdown and cell not in hints:
                yield cell.number, "a hint must be a cell of its own, directly after its task"
            elif cell not in hints and len(cards) != markdown.count("<details"):
                yield cell.number, "a review card lacks its id, its summary or its answer"
            for card_id, _, question, _ in cards:
                if card_id in card_ids:
                    yield cell.number, f"two review cards have the id {card_id}"
                if re.search(r"[$`]", question):
                    yield cell.number, "a card's question is plain text; Markdown fails there"
                card_ids.add(card_id)
