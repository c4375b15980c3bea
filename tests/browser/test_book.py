"""The site of the real notebooks and manual. test_site.py covers the interactive features."""

import re

import lxml.html
import pytest
from playwright.sync_api import expect

from isl_cli.files import read_notebook
from isl_cli.notebook.catalog import list_notebooks
from isl_cli.notebook.figures import extract_figures
from isl_cli.notebook.structure import parse_sections
from notebook_builders import ROOT

pytestmark = pytest.mark.browser

ENTRIES = list_notebooks(ROOT)
MANUAL_PAGES = [
    path.relative_to(ROOT).with_suffix(".html").as_posix()
    for path in [*ROOT.glob("docs/*.md"), ROOT / "CONTRIBUTING.md", *ROOT.glob("data/**/*.md")]
]
OPEN_ALL_AND_MEASURE_OVERFLOW = """() => {
    for (const details of document.querySelectorAll("article details")) details.open = true;
    return document.documentElement.scrollWidth - innerWidth;
}"""


@pytest.fixture(scope="module")
def site_directory(run_cli, tmp_path_factory):
    directory = tmp_path_factory.mktemp("book") / "site"
    result = run_cli("site", directory, cwd=ROOT)
    assert (result.returncode, result.stderr) == (0, "")
    return directory


@pytest.fixture(scope="module")
def site_url(server_url):
    return server_url


def parse_article(site_directory, name):
    return lxml.html.parse(site_directory / "notebooks" / f"{name}.html").find(".//article")


def test_front_page_and_sidebar_link_to_every_page(page):
    page.goto("index.html")
    for entry in ENTRIES:
        link = f'a[href="notebooks/{entry.name}.html"]'
        expect(page.locator(f".bd-sidebar-primary {link}")).to_be_visible()
        chapter = page.locator(".chapter", has=page.locator(link))
        expect(chapter.locator("h2")).to_contain_text(f"{entry.chapter} · ")
    for name in MANUAL_PAGES:
        expect(page.locator(f'.bd-sidebar-primary a[href="{name}"]')).to_be_visible()
    images = page.locator(".chapter img").all()
    assert len(images) == len({entry.chapter for entry in ENTRIES})
    for image in images:
        image.scroll_into_view_if_needed()
        expect(image).not_to_have_js_property("naturalWidth", 0)


def test_pages_have_no_horizontal_overflow_on_a_phone(open_page):
    # Running the scripts of every page would take most of this suite's time.
    page = open_page(viewport={"width": 375, "height": 700}, java_script_enabled=False)
    overflows = {}
    for name in ["index.html", *MANUAL_PAGES, *(f"notebooks/{e.name}.html" for e in ENTRIES)]:
        page.goto(name)
        overflows[name] = page.evaluate(OPEN_ALL_AND_MEASURE_OVERFLOW)
    assert {name: pixels for name, pixels in overflows.items() if pixels > 0} == {}


def test_mathjax_parses_every_formula(page, site_directory):
    articles = [parse_article(site_directory, entry.name) for entry in ENTRIES]
    formulas = [article.xpath(".//@data-tex") for article in articles]
    assert all(formulas)
    page.goto("notebooks/ch05_resampling.html#bootstrap")
    expect(page.locator("#bootstrap mjx-container").first).to_be_visible()
    invalid_formulas = page.evaluate(
        """formulas => formulas.filter(tex => /<merror|mathcolor="red"/.test(
            MathJax.tex2mml(tex, {display: true})))""",
        sorted({str(tex) for group in formulas for tex in group}),
    )
    assert invalid_formulas == []


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_page_has_its_figures_anchors_and_folded_solutions(site_directory, entry):
    notebook, article = read_notebook(entry.path), parse_article(site_directory, entry.name)
    images = article.xpath('.//*[contains(@class, "cell_output")]//img')
    for figure, image in zip(extract_figures(notebook), images, strict=True):
        assert image.get("alt").startswith(figure.caption)
        assert (site_directory / "notebooks" / image.get("src")).is_file()

    for section in parse_sections(notebook):
        if section.exercise:
            anchor = f"{section.title.split()[0].lower()}-{section.exercise}"
            element = article.get_element_by_id(anchor)
            assert element.xpath('h2/a[@class="headerlink"]/@href') == [f"#{anchor}"]
            solution_count = sum(bool(part.solution) for part in section.parts)
            assert len(element.xpath('details[@class="solution"]')) == solution_count
            assert not element.xpath('.//strong[. = "Answer."][not(ancestor::details)]')

    # Outside code and formulas, these marks are Markdown or TeX that failed to render.
    for element in [
        *article.iter("code"),
        *article.find_class("cell"),
        *article.find_class("math"),
    ]:
        element.drop_tree()
    assert re.findall(r".*(?:\$|\*\*).*", article.text_content()) == []


def test_search_names_the_section_of_a_term(page):
    for term, expected_url in [
        ("backfitting", r"/(ch07|hw05)_"),
        ("leverage", r"/ch0[35]_(?!exercises)"),
        ("Hitters", r"/(ch06|ch08|ch10|hw05)_"),
    ]:
        page.goto(f"search.html?q={term}")
        link = page.locator("#search-list a").first
        expect(link).to_have_attribute("href", re.compile(rf"{expected_url}.*#."))
        excerpts = page.locator("#search-list p:not(.font-monospace)").all_inner_texts()
        assert re.findall(r"\\\w+|<!--|check:", "\n".join(excerpts)) == []
        link.click()
        expect(page.locator("article mark").first).to_be_attached()
        page.wait_for_function(
            """[...document.querySelectorAll("article mark")].some(mark => {
                const {top} = mark.getBoundingClientRect();
                return mark.checkVisibility() && top > 0 && top < innerHeight;
            })"""
        )
