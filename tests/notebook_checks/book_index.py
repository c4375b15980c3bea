"""docs/book-index.md, generated from the notebooks' `rebuilds:` and `replaces:` comments."""

import re
from itertools import groupby
from typing import NamedTuple

from isl_cli.files import read_notebook
from isl_cli.notebook.catalog import list_notebooks
from isl_cli.notebook.structure import get_markdown, parse_sections

DECLARATION = re.compile(r"<!-- (rebuilds|replaces):(.*?)-->", re.DOTALL)
ITEM = re.compile(r"(Table|Figure) (\d+)\.(\d+) = (.+)")
INTRODUCTION = """# The book's tables and figures

<!-- Written by `uv run pytest tests/test_docs.py --update-book-index`. -->

Each table and figure of the book that a notebook rebuilds, under its number in the second R
edition. "Other data" means that the book's data or seed is not available, so the notebook shows the
same idea on data of its own. Some figure numbers of chapters 6, 7, 9, 12 and 13 have not been
checked against the printed book, so go by the description."""


class BookItem(NamedTuple):
    chapter: int
    kind: str
    number: int
    description: str
    link: str


def list_items(entry):
    for section in parse_sections(read_notebook(entry.path)):
        markdown = "\n".join(get_markdown(cell.node) for cell in section.cells)
        for verb, body in DECLARATION.findall(markdown):
            if not (match := ITEM.fullmatch(" ".join(body.split()))):
                raise ValueError(f"{entry.name}: expected `Table 4.1 = description`, got {body!r}")
            description = match[4] + (" (other data)" if verb == "replaces" else "")
            link = f"[{section.title}](../notebooks/{entry.path.name}#{section.anchor})"
            yield BookItem(int(match[2]), match[1], int(match[3]), description, link)


def format_page(root):
    items = sorted({item for entry in list_notebooks(root) for item in list_items(entry)})
    lines = [INTRODUCTION]
    for chapter, group in groupby(items, lambda item: item.chapter):
        lines += ["", f"## Chapter {chapter}", "", "| In the book | Shows | Rebuilt in |"]
        lines.append("| --- | --- | --- |")
        lines += [f"| {i.kind} {chapter}.{i.number} | {i.description} | {i.link} |" for i in group]
    return "\n".join(lines) + "\n"
