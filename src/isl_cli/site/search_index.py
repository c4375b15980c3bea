"""The search index: the readable text of each section of the built pages."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import lxml.html
from lxml.html import HtmlElement

from isl_cli.files import write_atomically
from isl_cli.notebook.catalog import CatalogEntry

INDEX_PATH = "_static/search-index.js"
UNINDEXED_ELEMENTS = """.//script | .//style | .//nav | .//a[@class="headerlink"]
    | .//*[contains(@class, "cell_output")] | .//details[@class="solution"]/summary
    | .//details[@class="hint" or contains(@class, "hide ")]/summary"""
# search.js selects the same elements when it marks a page.
BLOCK_TAGS = ("p", "pre", "summary", "tr", "dt")

SCRIPT_CHARACTERS = {
    "msub": ("0123456789+−-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"),
    "msup": ("0123456789+−-=()dikmnpxT*∗′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵈⁱᵏᵐⁿᵖˣᵀ**′"),
}
COMBINING_ACCENTS = {"^": "\u0302", "ˆ": "\u0302", "ˉ": "\u0304", "¯": "\u0304", "~": "\u0303"}


def write_search_index(entries: list[CatalogEntry], html_directory: Path) -> None:
    """Index the notebooks in reading order, then the manual."""
    kinds = {html_directory / "notebooks" / f"{entry.name}.html": entry.kind for entry in entries}
    for path in sorted(html_directory.rglob("*.html")):
        name = path.relative_to(html_directory).as_posix()
        if name not in ("index.html", "search.html") and not name.startswith("_"):
            kinds.setdefault(path, None)
    records = [
        record
        for path, kind in kinds.items()
        for record in _index_page(path, quote(path.relative_to(html_directory).as_posix()), kind)
    ]
    # A script, because fetch() is blocked on a file: URL.
    payload = json.dumps(records, ensure_ascii=False, separators=(",", ":"))
    script = f"document.currentScript.payload = {payload};\n"
    write_atomically(html_directory / INDEX_PATH, script.encode())


def _index_page(path: Path, url: str, kind: str | None) -> Iterator[dict[str, object]]:
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    article = lxml.html.fromstring(path.read_bytes(), parser=parser).find(".//article")
    for element in article.xpath(UNINDEXED_ELEMENTS):
        element.drop_tree()
    for formula in article.xpath(".//*[@data-tex]"):
        text = _format_formula(formula)
        formula.clear(keep_tail=True)
        formula.text = text
    for cell in article.iter("td", "th"):
        cell.tail = " "

    page_title = _get_text(article.find(".//h1"))
    for section in article.xpath(".//section[@id][h1 or h2 or h3 or h4 or h5 or h6]"):
        blocks = [
            block
            for block in section.iter(*BLOCK_TAGS)
            if next(block.iterancestors("section", *BLOCK_TAGS)) is section
        ]
        prose = [block for block in blocks if block.tag != "pre" and _get_text(block)]
        bold_terms = [
            {"term": _get_text(term), "index": index}
            for index, block in enumerate(prose)
            for term in block.iter("strong")
        ]
        yield {
            "url": url,
            "anchor": section.get("id"),
            "page": page_title,
            "title": _get_text(section.xpath("h1 | h2 | h3 | h4 | h5 | h6")[0]),
            "isLesson": kind == "lesson",
            "definitions": bold_terms if kind == "lesson" else [],
            "prose": [_get_text(block) for block in prose],
            "code": [_get_text(block) for block in blocks if block.tag == "pre"],
        }


def _get_text(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def _format_formula(formula: HtmlElement) -> str:
    """A short formula in Unicode characters, and a placeholder for any other."""
    try:
        text = _format_mathml(formula[0])
    except LookupError:
        return "[formula]"
    return " ".join(re.sub("[\u2061-\u2064]", " ", text).split())


def _format_mathml(element: HtmlElement) -> str:
    """Raises `LookupError` for a layout that one line of text cannot show."""
    match element.tag, [_format_mathml(child) for child in element]:
        case "mo", [] if element.text in list("=<>≤≥≈≠+×∼∣"):
            return f" {element.text} "
        case "mi" | "mn" | "mo" | "mtext", []:
            return element.text or ""
        case "mspace", []:
            return " "
        case "math" | "mrow" | "mstyle", children:
            return "".join(children)
        case "msub" | "msup", [base, script]:
            return base + _format_script(element.tag, script)
        case "msubsup", [base, lower, upper]:
            return base + _format_script("msub", lower) + _format_script("msup", upper)
        case "mover", [base, accent] if len(base) == 1:
            return base + COMBINING_ACCENTS[accent]
    raise LookupError(element.tag)


def _format_script(tag: str, text: str) -> str:
    characters = dict(zip(*SCRIPT_CHARACTERS[tag], strict=True))
    return "".join(characters[character] for character in text.replace(" ", ""))
