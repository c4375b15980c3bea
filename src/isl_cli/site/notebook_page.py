"""Adapt a notebook for Sphinx: its title, download links, figures and folded parts."""

import copy
import html
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from nbformat import NotebookNode, v4

from isl_cli.notebook.figures import extract_figures
from isl_cli.notebook.structure import Section, get_markdown, parse_sections
from isl_cli.site.images import format_figure

DEFAULT_LANGUAGE = {"name": "python", "pygments_lexer": "ipython3"}


def prepare_for_sphinx(
    name: str, original: NotebookNode, downloads: dict[str, PurePosixPath], html_directory: Path
) -> NotebookNode:
    notebook = copy.deepcopy(original)
    sections = parse_sections(notebook)
    if len(sections) > 1:
        for cell in sections[0].cells:
            if cell.node.cell_type == "code":
                _fold_input(cell.node, "set-up")
    for figure in extract_figures(notebook):
        _fold_input(notebook.cells[figure.cell_number - 1], "code for this figure")
        if figure_html := format_figure(figure, html_directory):
            figure.output.data = {"text/html": figure_html}
    for node in notebook.cells:
        _remove_interactive_outputs(node)
        _embed_attachments(node)

    cells = [node for section in sections for node in _fold_solutions(section)]
    if not (cells and get_markdown(cells[0]).startswith("# ")):
        cells.insert(0, v4.new_markdown_cell("# " + re.sub(r"([!-/:-@[-`{-~])", r"\\\1", name)))
    _insert_after_heading(cells[0], _format_download_links(downloads))
    for index, node in enumerate(cells):
        node.id = f"cell-{index}"
    metadata = {"language_info": notebook.metadata.get("language_info", DEFAULT_LANGUAGE)}
    # A notebook from release 0.1.0 lacks anchors that the manual and newer notebooks link to.
    if "isl" in notebook.metadata:
        metadata["check_anchors"] = "true"
    return v4.new_notebook(cells=cells, metadata=metadata)


def _fold_input(node: NotebookNode, description: str) -> None:
    node.metadata["tags"] = list({"hide-input", *node.metadata.get("tags", [])})
    node.metadata["mystnb"] = {
        "code_prompt_show": f"Show the {description}",
        "code_prompt_hide": f"Hide the {description}",
    }


def _remove_interactive_outputs(node: NotebookNode) -> None:
    """Drop finished progress reports, and the widget data that needs a kernel."""
    if node.cell_type == "code":
        node.outputs = [item for item in node.outputs if item.get("data") != {"text/plain": ""}]
        for output in node.outputs:
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)


def _embed_attachments(node: NotebookNode) -> None:
    for name, bundle in node.pop("attachments", {}).items():
        for mime_type, content in bundle.items():
            url = f"data:{mime_type};base64,{''.join(content.split())}"
            node.source = node.source.replace(f"attachment:{quote(name)}", url)


def _fold_solutions(section: Section) -> Iterator[NotebookNode]:
    if section.exercise is None:
        yield from (cell.node for cell in section.cells)
        return
    letter_counts: Counter[str] = Counter()
    for part in section.parts:
        yield part.task.node
        if part.hint:
            yield part.hint.node
        if not part.solution:
            continue
        letter_counts[part.letter] += 1
        count = letter_counts[part.letter]
        identifier = f"solution-{section.exercise}{part.letter}" + f"-{count}" * (count > 1)
        if part.letter:
            summary = f"Solution to ({part.letter})"
        else:
            summary = "Solution" if len(section.parts) == 1 else "Preparation for the solutions"
        opening = f'<details class="solution" id="{identifier}"><summary>{summary}</summary>'
        yield v4.new_markdown_cell(opening)
        yield from (cell.node for cell in part.solution)
        yield v4.new_markdown_cell("</details>")
    if section.python_edition:
        yield v4.new_markdown_cell('<details class="solution python-edition"><summary>')
        _insert_after_heading(section.python_edition[0].node, "</summary>")
        yield from (cell.node for cell in section.python_edition)
        yield v4.new_markdown_cell("</details>")


def _insert_after_heading(node: NotebookNode, html_block: str) -> None:
    heading, _, body = node.source.partition("\n")
    node.source = f"{heading}\n\n{html_block}\n\n{body}"


def _format_download_links(downloads: dict[str, PurePosixPath]) -> str:
    links = [
        f'<a href="../{quote(str(path))}" download="{html.escape(path.name)}">{text}</a>'
        for text, path in downloads.items()
    ]
    links.append('<button class="pst-js-only" onclick="print()">Print</button>')
    return f'<nav class="downloads" aria-label="Downloads">{" ".join(links)}</nav>'
