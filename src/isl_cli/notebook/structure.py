"""Parse the Markdown conventions of CONTRIBUTING.md: sections, parts, hints, captions and cards."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from nbformat import NotebookNode

EXERCISE = re.compile(r"## (?:Exercise|Problem) (\d+)\. \S")
ANCHOR = re.compile(r'<a id="([\w-]+)"></a>')
PART = re.compile(r"\*\*\(([a-z])\)")
HINT = re.compile(
    r'<details class="hint">\s*<summary>Hint</summary>\s*(.+?)\s*</details>\s*', re.DOTALL
)
ANSWER = "**Answer.**"
PYTHON_EDITION = "### Python edition"
COMMENT = re.compile(r"\n*<!--.*?-->", re.DOTALL)
CAPTION = re.compile(r"\*Figure: (.+?)\*(?:\n\n|\s*$)", re.DOTALL)
CARD = re.compile(
    r'<details id="([\w-]+)"(?: data-revised="(\d{4}-\d\d-\d\dT\d\d:\d\dZ)")?>'
    r"\s*<summary>(.+?)</summary>\s*(.+?)\s*</details>",
    re.DOTALL,
)


class Cell(NamedTuple):
    number: int  # among all the notebook's cells, from 1
    node: NotebookNode


class Card(NamedTuple):
    id: str
    revised: str  # an ISO 8601 time, or empty for a card in its first wording
    question: str
    answer: str


@dataclass
class Part:
    """A task cell and the cells up to the next. An exercise's heading cell has no letter."""

    letter: str
    task: Cell
    hint: Cell | None = None
    solution: list[Cell] = field(default_factory=list)


@dataclass
class Section:
    """A `##` heading and the cells up to the next. The opening section has no title."""

    title: str
    anchor: str = ""
    exercise: int | None = None
    cells: list[Cell] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    python_edition: list[Cell] = field(default_factory=list)

    def is_task(self, cell: Cell) -> bool:
        return any(part.task.number == cell.number for part in self.parts)

    def add_cell(self, cell: Cell) -> None:
        self.cells.append(cell)
        if self.exercise is None:
            return
        markdown = get_markdown(cell.node)
        part = PART.match(markdown)
        if self.python_edition or markdown.startswith(PYTHON_EDITION):
            self.python_edition.append(cell)
        elif part or not self.parts:
            self.parts.append(Part(part[1] if part else "", cell))
        elif HINT.fullmatch(markdown) and cell.number == self.parts[-1].task.number + 1:
            self.parts[-1].hint = cell
        else:
            self.parts[-1].solution.append(cell)


def get_markdown(node: NotebookNode) -> str:
    """The source of a Markdown cell, or an empty string for any other cell."""
    return node.source if node.cell_type == "markdown" else ""


def parse_sections(notebook: NotebookNode) -> list[Section]:
    sections = [Section("")]
    for number, node in enumerate(notebook.cells, start=1):
        heading = get_markdown(node).partition("\n")[0]
        if heading.startswith("## "):
            exercise, anchor = EXERCISE.match(heading), ANCHOR.search(heading)
            title = ANCHOR.sub("", heading).removeprefix("## ").strip()
            sections.append(
                Section(title, anchor[1] if anchor else "", int(exercise[1]) if exercise else None)
            )
        sections[-1].add_cell(Cell(number, node))
    return sections


def parse_cards(notebook: NotebookNode) -> list[Card]:
    return [Card(*fields) for node in notebook.cells for fields in CARD.findall(get_markdown(node))]


def get_title(notebook: NotebookNode) -> str:
    """The heading that opens the notebook, or an empty string."""
    heading = get_markdown(notebook.cells[0]).partition("\n")[0] if notebook.cells else ""
    return heading.lstrip("# ") if heading.startswith("#") else ""


def make_slug(text: str) -> str:
    ascii_text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", ascii_text.lower().replace("'", "")))


def get_caption(notebook: NotebookNode, cell_number: int) -> str:
    """The caption under cell `cell_number`, as plain text, or an empty string."""
    for following in notebook.cells[cell_number : cell_number + 1]:
        if match := CAPTION.match(get_markdown(following)):
            text = " ".join(re.sub(r"[`$]", "", match[1]).split())
            return text[:1].upper() + text[1:]
    return ""
