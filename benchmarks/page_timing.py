"""Time the first view of a built site's pages in Chromium or Chrome."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

lazy from playwright.sync_api import Browser, Error, sync_playwright

from report import MISSING, Row

VIEW_COUNT = 3
BROWSER_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Returns the milliseconds since navigation began, once the formulas in the viewport are typeset.
FIRST_VIEW_SCRIPT = """() => {
    const isPending = (formula) => {
        const { top, bottom } = formula.getBoundingClientRect();
        const isInViewport = formula.checkVisibility() && bottom > 0 && top < innerHeight;
        return isInViewport && !formula.querySelector("mjx-container");
    };
    const isPainted = performance.getEntriesByName("first-contentful-paint").length > 0;
    const formulas = [...document.querySelectorAll(".math[data-tex]")];
    return isPainted && !formulas.some(isPending) && performance.now();
}"""


def measure_first_view(browser: Browser, url: str) -> float:
    with browser.new_context() as context:  # a new context has an empty cache
        page = context.new_page()
        page.goto(url)
        return page.wait_for_function(FIRST_VIEW_SCRIPT).json_value() / 1000


def measure_pages(site_directory: Path) -> Iterator[Row]:
    largest_path = max(site_directory.glob("notebooks/*.html"), key=lambda x: x.stat().st_size)
    lesson_path = site_directory / "notebooks" / "ch05_resampling.html"
    urls = {
        "First view of the front page": (site_directory / "index.html").as_uri(),
        "First view of a lesson's section with formulas": f"{lesson_path.as_uri()}#bootstrap",
        f"First view of the largest page, {largest_path.stem}": largest_path.as_uri(),
    }
    executable_path = shutil.which("chromium")
    options = {"executable_path": executable_path} if executable_path else {"channel": "chrome"}
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(args=BROWSER_FLAGS, **options)
        except Error as error:
            print(f"Chromium or Chrome did not start: {error.message}", file=sys.stderr)
            yield from (Row([label, "skipped", MISSING]) for label in urls)
            return
        with browser:
            for label, url in urls.items():
                seconds = median(measure_first_view(browser, url) for _ in range(VIEW_COUNT))
                yield Row([label, f"{seconds:.2f}", MISSING])
