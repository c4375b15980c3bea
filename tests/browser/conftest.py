"""The browser, and the fixtures that open a built site in it."""

import os
import re
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pytest
from playwright.sync_api import Error, expect, sync_playwright

TIMEOUT_MS = 60_000
BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Emulating a GPU takes more CPU time than drawing without one.
    "--disable-gpu",
    "--disable-software-rasterizer",
]


# Playwright keeps an event loop running, which must end before another module starts its own.
@pytest.fixture(scope="module")
def browser():
    """Chromium or Chrome from this machine; Playwright only drives it."""
    path = shutil.which("chromium")
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        try:
            options = {"executable_path": path} if path else {"channel": "chrome"}
            chromium = playwright.chromium.launch(args=BROWSER_FLAGS, **options)
        except Error:
            if os.environ.get("CI") == "true":
                raise
            pytest.skip("the browser tests need Chromium or Chrome")
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def create_context(browser):
    """Creates a browser context in which every wait has a timeout."""

    def create_context_with_timeout(**options):
        context = browser.new_context(**options)
        context.set_default_timeout(TIMEOUT_MS)
        return context

    return create_context_with_timeout


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server_url(site_directory):
    """Serves the module's `site_directory` below a path prefix, as GitHub Pages does."""
    handler = partial(QuietHandler, directory=site_directory.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{quote(site_directory.name)}/"
        server.shutdown()


@pytest.fixture(scope="module")
def tabs():
    """Tabs by site URL and options. Tests share them, because a new window is expensive."""
    pages = {}
    yield pages
    for page in pages.values():
        page.context.close()


@pytest.fixture
def open_page(create_context, tabs, site_url):
    """Opens a tab that fails its test on an outside request, a missing file or a script error."""
    errors = []

    def abort_request(route):
        errors.append(f"outside request: {route.request.url}")
        route.abort()

    def record_failure(request):
        # Navigation and downloads abort requests, and disabling JavaScript blocks them.
        if request.failure not in ("net::ERR_ABORTED", "csp"):
            errors.append(f"{request.failure}: {request.url}")

    listeners = {
        "pageerror": lambda error: errors.append(error.message),
        "requestfailed": record_failure,
        "response": lambda response: response.status >= 400 and errors.append(response.url),
    }

    def reset_tab(page):
        if page.url.startswith(site_url):
            page.evaluate("localStorage.clear()")
        page.goto("about:blank")
        page.emulate_media(media="null", color_scheme="light")
        page.unroute_all()
        for event, listener in listeners.items():
            page.remove_listener(event, listener)

    with ExitStack() as stack:

        def open_tab(**options):
            if (key := (site_url, repr(options))) not in tabs:
                tabs[key] = create_context(base_url=site_url, **options).new_page()
            page = tabs[key]
            page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), abort_request)
            for event, listener in listeners.items():
                page.on(event, listener)
            stack.callback(reset_tab, page)
            return page

        yield open_tab
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def phone_page(open_page):
    return open_page(viewport={"width": 375, "height": 700}, has_touch=True)
