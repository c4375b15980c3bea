"""The site's interactive features, opened as files and served over HTTP."""

import re
from urllib.parse import quote

import nbformat
import pytest
from playwright.sync_api import expect

from site_builders import MARKUP_TEXT, USER_NOTEBOOK_NAME, write_project

pytestmark = pytest.mark.browser

EXERCISES = "notebooks/ch03_exercises.html"
LESSON = "notebooks/ch03_lesson.html"
USER_PAGE = f"notebooks/{quote(USER_NOTEBOOK_NAME)}.html"
# The manual is indexed too, and its text may change.
NOTEBOOK_RESULTS = '#search-list li:has(a[href^="notebooks/"])'


@pytest.fixture(scope="module")
def site_directory(run_cli, tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    write_project(project)
    result = run_cli("site", "mon livre é", cwd=project)
    assert (result.returncode, result.stderr) == (0, "")
    return project / "mon livre é"


@pytest.fixture(params=["file", "http"])
def site_url(request, site_directory, server_url):
    return f"{site_directory.as_uri()}/" if request.param == "file" else server_url


def list_open_summaries(page):
    return page.locator("article details[open] > summary").all_inner_texts()


def search_for(page, query):
    page.locator(".bd-search-container input").fill(query)
    expect(page.locator("#search-status")).to_contain_text(query)
    return page.locator(NOTEBOOK_RESULTS)


def test_parts_unfold_separately_and_the_switch_is_remembered(page):
    page.goto(EXERCISES)
    expect(page.get_by_text("Find the leverage")).to_be_visible()
    expect(page.get_by_text("fit_model")).to_be_hidden()
    assert list_open_summaries(page) == []
    for summary, text in [
        ("Hint", "Use "),
        ("Solution to (a)", "It is 0.25"),
        ("Python edition", "another seed"),
        ("Show the set-up", "numpy"),
    ]:
        content = page.locator("article").get_by_text(text)
        expect(content).to_be_hidden()
        page.locator("summary", has_text=summary).click()
        expect(content).to_be_visible()
    expect(page.get_by_text("Backfitting")).to_be_hidden()

    page.get_by_role("switch", name="Show all solutions").check()
    page.goto(LESSON)
    expect(page.get_by_role("switch")).to_have_count(0)
    page.goto(f"{EXERCISES}#exercise-2")
    expect(page.get_by_role("switch")).to_be_checked()
    expected = ["Solution to (a)", "Solution to (b)", "Python edition", "Solution"]
    assert list_open_summaries(page) == expected
    heading = page.locator("#exercise-2 > h2")
    expect(heading).to_be_in_viewport()

    page.get_by_role("switch").press("Space")
    expect(heading).to_be_in_viewport()
    page.reload()
    expect(page.get_by_role("switch")).not_to_be_checked()
    assert list_open_summaries(page) == []


def test_links_open_only_what_they_need_and_back_restores_it(page):
    page.goto(f"{EXERCISES}#exercise-2")
    expect(page.locator("#exercise-2 > h2")).to_be_in_viewport()
    assert list_open_summaries(page) == []
    page.locator("#solution-2 > summary").click()
    page.get_by_role("link", name="going further").click()
    expect(page.locator("#further")).to_be_in_viewport()
    assert list_open_summaries(page) == ["Solution to (b)", "Solution"]

    page.goto(f"{LESSON}#card-rss")
    expect(page.get_by_text("A sum of squares")).to_be_visible()
    page.get_by_text("What is RSS?").click()
    expect(page.get_by_text("A sum of squares")).to_be_hidden()
    page.go_back()
    expect(page.locator("#further")).to_be_in_viewport()
    assert list_open_summaries(page) == ["Solution to (b)", "Solution"]


def test_folded_content_does_not_delay_the_page_and_is_printed(page):
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))
    page.add_init_script(
        """addEventListener("load", () => {
            const images = [...document.querySelectorAll("article img")];
            window.imageCountAtLoad = images.filter((image) => image.naturalWidth).length;
        })"""
    )
    page.goto(EXERCISES)
    page.wait_for_function("window.MathJax?.startup.document")
    page.evaluate("MathJax.startup.promise")
    expect(page.locator("mjx-container")).to_have_count(0)
    assert page.evaluate("imageCountAtLoad") == 0
    page.wait_for_function(
        "[...document.querySelectorAll('article img')].every(i => i.naturalWidth)"
    )
    assert [url for url in requested_urls if re.search("search-?index", url)] == []

    page.evaluate(
        """addEventListener("beforeprint", () => {
            window.foldedCount = document.querySelectorAll("article details:not([open])").length;
        })"""
    )
    assert re.search(rb"/Subtype /Image\s+/Width 900", page.pdf())
    assert page.evaluate("foldedCount") == 0
    expect(page.locator(".math > mjx-container")).to_have_count(3)
    assert list_open_summaries(page) == []


def test_page_is_readable_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto(EXERCISES)
    expect(page.get_by_role("switch")).to_be_hidden()
    page.get_by_text("Solution to (b)").click()
    expect(page.locator("#solution-1b math mfrac")).to_be_visible()
    expect(page.locator("#solution-1b img")).to_have_js_property("naturalWidth", 900)
    page.emulate_media(media="print")
    assert page.locator("#solution-1a > p").evaluate("paragraph => paragraph.checkVisibility()")
    page.emulate_media(media="screen")
    page.goto(LESSON)
    expect(page.locator(".isl-slider img")).to_have_js_property("naturalWidth", 900)


def test_search_ranks_the_definition_first_and_scrolls_to_it(page):
    page.goto(EXERCISES)
    page.locator(".search-button-field:visible").click()
    page.keyboard.type("leverage\n")
    results = page.locator(NOTEBOOK_RESULTS)
    expect(page.locator("#search-list a").first).to_have_text("Diagnostics")
    expect(results.locator("a")).to_have_text(["Diagnostics", "Exercise 1. Leverage", "The model"])
    expect(results.first.locator("small")).to_have_text("Chapter 3 lesson: regression")
    expect(results.first.locator("p")).to_contain_text("The leverage of a row")
    results.first.locator("a").click()
    expect(page.locator("strong > mark")).to_be_in_viewport()


def test_search_shows_readable_text_and_opens_the_matching_solution(page):
    page.goto("search.html")
    expect(search_for(page, "concealed")).to_have_count(0)
    expect(search_for(page, "(*")).to_have_count(0)
    expect(search_for(page, "regularization unlike").locator("a")).to_have_text("Exercise 2. Ridge")
    expect(search_for(page, "zebras").locator("p")).to_contain_text(MARKUP_TEXT)
    expect(page.locator("#search-list a")).to_have_text(f"Notes on {MARKUP_TEXT}")
    search_for(page, MARKUP_TEXT)
    expect(page.locator("#search-status i, #search-list i")).to_have_count(0)

    result = search_for(page, "backfitting finds").first
    expect(result.locator("p")).to_have_text("Backfitting finds β\u0302₁ and [formula].")
    result.get_by_role("link", name="Exercise 1. Leverage").click()
    expect(page.locator("#solution-1b mjx-container")).to_have_count(2)
    expect(page.locator("mark", has_text="Backfitting finds")).to_be_in_viewport()
    assert list_open_summaries(page) == ["Solution to (b)"]


def test_downloads_save_the_notebook_and_its_practice_copy(page, site_directory):
    def download_file(link_text):
        with page.expect_download() as event:
            page.get_by_role("link", name=link_text).click()
        return event.value.suggested_filename, event.value.path().read_bytes()

    for url, name in [(USER_PAGE, USER_NOTEBOOK_NAME), (EXERCISES, "ch03_exercises")]:
        page.goto(url)
        path = site_directory.parent / "notebooks" / f"{name}.ipynb"
        assert download_file("Download notebook") == (path.name, path.read_bytes())
    assert download_file("Download notebook")[0] == "ch03_exercises.ipynb"
    file_name, content = download_file("Download practice copy")
    sources = "\n".join(cell.source for cell in nbformat.reads(content.decode(), 4).cells)
    assert file_name == "ch03_exercises_practice.ipynb"
    assert "Find the leverage" in sources
    assert "0.25" not in sources


def test_phone_enlarges_figures_scrolls_equations_and_opens_the_menu(phone_page):
    page = phone_page
    page.goto(f"{LESSON}#model")
    wide, narrow = page.locator("div.math").all()
    expect(wide.locator("mjx-container")).to_be_visible()
    expect(wide).to_contain_class("is-scrollable")
    assert "Scroll" in wide.evaluate("formula => getComputedStyle(formula, '::after').content")
    assert wide.evaluate("formula => (formula.scrollLeft = 50, formula.scrollLeft)") == 50
    expect(narrow).not_to_contain_class("is-scrollable")
    expect(page.locator(".math > mjx-container")).to_have_count(3)
    expect(page.locator(".is-scrollable")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.locator(".isl-slider input").press("End")
    image, enlarged_image = page.locator(".isl-slider img"), page.locator(".figure-dialog img")
    assert image.bounding_box()["width"] < 375
    image.tap()
    expect(enlarged_image).to_have_attribute("alt", "Three fits. K = 3")
    expect(enlarged_image).to_have_js_property("src", image.evaluate("image => image.src"))
    assert enlarged_image.bounding_box()["x"] == 0
    assert enlarged_image.bounding_box()["width"] == 900
    page.get_by_role("button", name="Close").tap()
    expect(enlarged_image).to_have_count(0)

    page.locator(".primary-toggle:visible").tap()
    page.get_by_role("link", name="Coming from R").tap()
    expect(page).to_have_title(re.compile("Coming from R"))


@pytest.mark.parametrize(
    ("url", "caption"), [(LESSON, "Three fits. "), (USER_PAGE, "")], ids=["current", "0.1.0"]
)
def test_slider_thumb_frame_and_alt_text_agree(page, url, caption):
    page.goto(url)
    control, image = page.locator(".isl-slider input"), page.locator(".isl-slider img")
    expect(page.locator(".isl-slider small")).to_be_hidden()
    frame_urls = []
    for value, key in enumerate(["Home", "ArrowRight", "End"], start=1):
        control.press(key)
        expect(page.locator(".isl-slider b")).to_have_text(f"K = {value}")
        expect(image).to_have_attribute("alt", f"{caption}K = {value}")
        frame_urls.append(image.get_attribute("src"))
    assert len(set(frame_urls)) == 3

    page.goto("search.html")
    page.go_back()
    index = int(control.input_value())
    expect(image).to_have_attribute("src", frame_urls[index])
    expect(image).to_have_attribute("alt", f"{caption}K = {index + 1}")


def test_front_page_shows_titles_as_text_and_follows_dark_mode(page):
    page.emulate_media(color_scheme="dark")
    page.goto("index.html")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".chapter h2")).to_have_text(["3 · Regression", "More notebooks"])
    links = page.locator(".chapter li a")
    expect(links).to_have_text(["Lesson", "2 exercises", f"Notes on {MARKUP_TEXT}"])
    links.last.click()
    expect(page).to_have_title(f"Notes on {MARKUP_TEXT} — ISL Notebooks")
    page.locator(".bd-sidebar-primary").get_by_role("link", name="Exercises").click()
    expect(page.locator("#solution-1b img")).to_have_attribute("alt", f"P{MARKUP_TEXT[1:]}.")
