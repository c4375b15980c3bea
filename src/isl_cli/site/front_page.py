"""The front page and the sidebar, which list the notebooks chapter by chapter."""

import html
import json
import re
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from markdown_it import MarkdownIt
from nbformat import NotebookNode

from isl_cli.notebook.catalog import CatalogEntry
from isl_cli.notebook.figures import Figure, extract_figures
from isl_cli.notebook.structure import get_title, parse_sections
from isl_cli.site.images import write_image


def format_front_page(
    template: str, notebooks: dict[CatalogEntry, NotebookNode], html_directory: Path
) -> str:
    """Fill the `gallery` and `chapters` comments of `template`."""
    cards, toctrees = [], []
    for chapter, items in groupby(notebooks.items(), key=lambda item: item[0].chapter):
        group = dict(items)
        heading = _get_chapter_heading(chapter, next(iter(group.values())))
        cards.append(_format_card(heading, group, html_directory))
        toctrees.append(_format_toctree(heading, list(group)))
    sections = {"gallery": cards, "chapters": toctrees}
    return re.sub(r"<!-- (gallery|chapters) -->", lambda m: "\n".join(sections[m[1]]), template)


def _get_chapter_heading(chapter: int | None, notebook: NotebookNode) -> str:
    if chapter is None:
        return "More notebooks"
    topic = _get_plain_title(notebook).partition(": ")[2]
    return f"{chapter} · {topic[0].upper()}{topic[1:]}" if topic else f"Chapter {chapter}"


def _get_plain_title(notebook: NotebookNode) -> str:
    tokens = MarkdownIt().parseInline(get_title(notebook))[0].children or []
    return "".join(item.content for item in tokens if item.type in ("text", "code_inline")).strip()


def _format_toctree(heading: str, entries: list[CatalogEntry]) -> str:
    lines = [
        f"{entry.kind.capitalize()} <notebooks/{entry.name}>"
        if entry.kind
        else f"notebooks/{entry.path.name}"
        for entry in entries
    ]
    caption = json.dumps(heading, ensure_ascii=False)
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *lines, "```", ""])


def _format_card(
    heading: str, notebooks: dict[CatalogEntry, NotebookNode], html_directory: Path
) -> str:
    image, links = "", []
    for entry, notebook in notebooks.items():
        url = f"notebooks/{quote(entry.name)}.html"
        links.append(f'<li><a href="{url}">{html.escape(_get_link_text(entry, notebook))}</a></li>')
        if not image and (cover := _select_cover(notebook)):
            source, alt = (
                write_image(cover.png, html_directory),
                html.escape(cover.caption or heading),
            )
            image = f'<a href="{url}"><img src="{source}" alt="{alt}" loading="lazy"></a>'
    content = f"{image}<h2>{html.escape(heading)}</h2><ul>{''.join(links)}</ul>"
    return f'<div class="chapter">{content}</div>'


def _get_link_text(entry: CatalogEntry, notebook: NotebookNode) -> str:
    if entry.kind == "lesson":
        return "Lesson"
    count = sum(section.exercise is not None for section in parse_sections(notebook))
    if entry.kind == "exercises":
        return f"{count} exercise{'s' * (count != 1)}"
    return _get_plain_title(notebook) or entry.name


def _select_cover(notebook: NotebookNode) -> Figure | None:
    """The figure whose cell is tagged `cover`, or else the first."""
    return max(
        extract_figures(notebook),
        key=lambda item: "cover" in notebook.cells[item.cell_number - 1].metadata.get("tags", []),
        default=None,
    )
