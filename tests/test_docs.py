"""The manual's links, and the parts of it that follow from the notebooks."""

import re

import pytest

from isl_cli.notebook.catalog import list_notebooks
from notebook_builders import ROOT
from notebook_checks import agreement, book_index
from notebook_checks.structure import find_broken_links

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("data/**/*.md")])
README = (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_have_targets(page):
    assert list(find_broken_links(page.read_text(encoding="utf-8"), page)) == []


def test_every_notebook_has_a_readme_link_figures_and_a_reference_directory():
    names = {entry.name for entry in list_notebooks(ROOT)}
    assert set(re.findall(r"notebooks/(\w+)\.ipynb", README)) == names
    assert {path.name for path in ROOT.glob("figures/[!.]*")} == names
    assert {path.name for path in ROOT.glob("tests/reference/*/")} == names


def test_agreement_page_has_a_row_per_key_and_the_readme_quotes_its_totals():
    reports = agreement.parse_reports((ROOT / "docs/agreement.md").read_text(encoding="utf-8"))
    assert set(reports) == {path.parent.name for path in ROOT.glob("tests/reference/*/key.json")}
    exact, in_range, different, draws = agreement.sum_counts(reports)
    paragraph = re.search(r"(?ms)^- Of .*?(?=^- )", README)[0]
    quoted = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", paragraph)]
    assert quoted == [exact + in_range + different, exact, in_range, different, draws]


def test_book_index_is_current(pytestconfig):
    path, expected = ROOT / "docs/book-index.md", book_index.format_page(ROOT)
    if pytestconfig.option.update_book_index:
        path.write_text(expected, encoding="utf-8", newline="\n")
    assert path.read_text(encoding="utf-8") == expected, "use `--update-book-index`"
