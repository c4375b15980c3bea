"""Sliders, practice copies and links in a real JupyterLab."""

import json
import re
import secrets
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from isl_cli.files import read_notebook
from isl_cli.notebook.structure import parse_sections
from notebook_builders import ROOT, code, markdown, write_notebook

pytestmark = pytest.mark.browser

SERVER_TIMEOUT = 120
SERVER_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
]
SLIDER_IMPORTS = "import matplotlib.pyplot as plt\nfrom isl_helpers import slider"
SLIDER_LABEL = "$<i>K</i>$"
SLIDER_CALL = f"""def draw(k):
    plt.subplots(figsize=(3, 2))[1].plot([0, k, 1])
slider(draw, [1, 2, 3], "{SLIDER_LABEL}")"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("project")


@pytest.fixture(scope="module")
def lab_page(create_context, cli_environment, project, tmp_path_factory):
    """One JupyterLab tab for the module, because the application is slow to load."""
    token, directory = secrets.token_hex(), tmp_path_factory.mktemp("server")
    environment = {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(directory),
        "JUPYTER_RUNTIME_DIR": str(directory),
    }
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *SERVER_OPTIONS, "--LabApp.expose_app_in_browser=1"],
        cwd=project,
        env=cli_environment | environment,
    )
    try:
        with create_context(viewport={"width": 1280, "height": 900}) as context:
            page = context.new_page()
            page.goto(f"{wait_for_server_url(server, directory)}lab?token={token}")
            page.locator(".jp-Launcher").wait_for()
            yield page
    finally:
        server.terminate()
        server.wait(SERVER_TIMEOUT)


def wait_for_server_url(server, runtime_directory):
    deadline = time.monotonic() + SERVER_TIMEOUT
    while server.poll() is None and time.monotonic() < deadline:
        # The server writes this file after the one with its URL.
        if any(runtime_directory.glob("jpserver-*-open.html")):
            return json.loads(next(runtime_directory.glob("jpserver-*.json")).read_bytes())["url"]
        time.sleep(0.1)
    pytest.fail(f"JupyterLab did not start within {SERVER_TIMEOUT} s (status {server.poll()})")


def open_notebook(page, path):
    page.evaluate("path => void jupyterapp.commands.execute('docmanager:open', {path})", path)
    return wait_for_notebook(page, path)


def wait_for_notebook(page, path):
    page.wait_for_function("p => jupyterapp.shell.currentWidget?.context?.path === p", arg=path)
    panel = page.locator(f"#{page.evaluate('jupyterapp.shell.currentWidget.id')}")
    expect(panel.locator(".jp-Cell")).not_to_have_count(0)
    return panel


def assert_slider_moves(panel):
    slider = panel.locator(".isl-slider")
    control, image = slider.locator("input"), slider.locator("img")
    expect(slider.locator("small")).to_be_hidden()
    first_url, box = image.get_attribute("src"), control.bounding_box()
    control.click(position={"x": box["width"] - 2, "y": box["height"] / 2})
    expect(slider.locator("b")).to_have_text(f"{SLIDER_LABEL} = 3")
    assert image.get_attribute("src") != first_url

    for key, value in [("Left", 2), ("Down", 1), ("Left", 1), ("Right", 2), ("Up", 3)]:
        panel.page.keyboard.press(f"Arrow{key}")
        expect(image).to_have_attribute("alt", f"{SLIDER_LABEL} = {value}")
        expect(control).to_be_focused()
        expect(panel.locator(".jp-Cell.jp-mod-active .isl-slider")).to_be_visible()


def test_slider_moves_once_trusted_or_run_as_its_hint_says(run_cli, lab_page, project):
    cells = [markdown("# Peaks"), code(SLIDER_IMPORTS), code(SLIDER_CALL)]
    path = write_notebook(project, "trusted", *cells, markdown("*Figure: a peak.*"))
    assert run_cli("run", "trusted", cwd=project).returncode == 0
    modified_text = path.read_text("utf-8").replace("a peak", "a hill")
    path.with_stem("untrusted").write_text(modified_text, "utf-8")

    assert_slider_moves(open_notebook(lab_page, "notebooks/trusted.ipynb"))

    panel = open_notebook(lab_page, "notebooks/untrusted.ipynb")
    expect(panel.locator(".jp-OutputArea img")).to_be_visible()
    expect(panel.locator("input[oninput]")).to_have_count(0)
    menu, item = re.search("choose (.+) > (.+) in", panel.locator("small").inner_text()).groups()
    lab_page.get_by_text("| Idle").wait_for()
    lab_page.get_by_role("menuitem", name=menu, exact=True).click()
    lab_page.locator(".lm-Menu").get_by_text(item, exact=True).click()
    panel.locator("input[oninput]").wait_for()
    assert_slider_moves(panel)


def test_practice_copy_folds_its_hint_and_links_to_the_solution(run_cli, lab_page, project):
    cells = [markdown("# Chapter 4 exercises: sums")]
    for number in (1, 2):
        cells += [
            markdown(f'## Exercise {number}. A sum <a id="exercise-{number}"></a>\n\nAdd them.'),
            markdown('<details class="hint">\n<summary>Hint</summary>\n\nCarry $1$.\n\n</details>'),
            markdown(f"**Answer.** Sum number {number}." + "\n\nA step." * 60),
        ]
    write_notebook(project, "sums", *cells)
    assert run_cli("practice", "sums:2", "my work", cwd=project).returncode == 0

    panel = open_notebook(lab_page, "my work/sums_2.ipynb")
    hint = panel.locator("details p")
    expect(panel.locator("summary")).to_be_visible()
    expect(hint).to_be_hidden()
    panel.locator("summary").click()
    expect(hint).to_be_visible()

    panel.get_by_role("link", name="Solution").click()
    solved_panel = wait_for_notebook(lab_page, "notebooks/sums.ipynb")
    expect(solved_panel.get_by_text("Sum number 2.").last).to_be_in_viewport()


def test_list_of_exercises_links_to_each(lab_page, project):
    # Other open notebooks have the same anchors, and JupyterLab takes the first in the document.
    lab_page.evaluate("[...jupyterapp.shell.widgets('main')].forEach(widget => widget.dispose())")
    notebook = read_notebook(ROOT / "notebooks/ch04_exercises.ipynb")
    # JupyterLab renders cells only while idle, and these suffice for a scroll of several screens.
    cells = [cell.node for section in parse_sections(notebook)[:5] for cell in section.cells]
    write_notebook(project, "ch04_exercises", *cells)
    panel = open_notebook(lab_page, "notebooks/ch04_exercises.ipynb")
    heading = panel.locator("h2", has_text="Exercise 4.").element_handle()
    panel.locator('.jp-MarkdownCell a[href="#exercise-4"]').first.click()
    # JupyterLab estimates the heights of cells it has not shown, so it scrolls a few lines off.
    lab_page.wait_for_function("h => Math.abs(h.getBoundingClientRect().top) < 600", arg=heading)
    expect(panel.locator("h1")).not_to_be_in_viewport()
