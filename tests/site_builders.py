"""A small project with every element that the site treats specially."""

import base64
import html
import io
import json

from nbformat.v4 import new_output
from PIL import Image

from isl_helpers.plotting.slider import PNG_URL_PREFIX, format_slider
from notebook_builders import code, markdown, write_notebook

MARKUP_TEXT = 'p<n & <i>"k"</i>'
USER_NOTEBOOK_NAME = "my notes #1 é"
PARAGRAPHS = "\n\nA paragraph that makes the page long." * 60
WIDE_EQUATION = " + ".join(rf"\beta_{{{index}}} x^{{{index}}}" for index in range(9))
# The output of `slider` in release 0.1.0.
FIRST_RELEASE_SLIDER = """<div class="isl-slider">
<div><label><input type="range" min="0" max="2" value="1" aria-valuetext="K = 2"
 style="width: 16em; max-width: 55%; vertical-align: middle" data-frames="{frames}"
 oninput="const [text, src] = JSON.parse(this.dataset.frames)[this.value];
 this.closest('.isl-slider').querySelector('img').src = src;
 this.nextElementSibling.textContent = this.ariaValueText = text"> <b>K = 2</b></label>
<small>(run this cell in JupyterLab to move the slider)</small></div>
<img src="{still}" alt="K = 2" style="max-width: 100%; height: auto"
 onload="this.parentNode.querySelector('small').hidden = true">
</div>"""


def encode_png(color):
    Image.new("RGB", (900, 300), color).save(png := io.BytesIO(), "png")
    return base64.b64encode(png.getvalue()).decode()


def create_figure_cell(color, **bundle):
    output = new_output("display_data", {"image/png": encode_png(color)} | bundle)
    return code("plt.show()", outputs=[output])


def create_slider_cell(is_first_release=False):
    colors = ["red", "green", "blue"]
    frames = [(f"K = {k}", PNG_URL_PREFIX + encode_png(c)) for k, c in enumerate(colors, start=1)]
    widget = format_slider(frames, 1)
    if is_first_release:
        frames_attribute = html.escape(json.dumps(frames))
        widget = FIRST_RELEASE_SLIDER.format(frames=frames_attribute, still=frames[1][1])
    return create_figure_cell("green", **{"text/html": widget})


def write_project(project):
    write_notebook(
        project,
        "ch03_exercises",
        markdown("# Chapter 3 exercises: regression\n\nSee [the lesson](ch03_lesson.ipynb)."),
        code("import numpy as np"),
        markdown(f'## Exercise 1. Leverage <a id="exercise-1"></a>\n\nOn leverage.{PARAGRAPHS}'),
        markdown("**(a)** Find the leverage of each row."),
        markdown('<details class="hint">\n<summary>Hint</summary>\n\nUse $h_i$.\n\n</details>'),
        code("fit_model()", outputs=[new_output("stream", name="stdout", text="0.25\n")]),
        markdown("**Answer.** It is **0.25**.\n\n<!-- check: concealed = 0.25\nfrom: h\n-->"),
        markdown("**(b)** Plot it."),
        create_figure_cell("orange"),
        markdown(f"*Figure: {MARKUP_TEXT}.*\n\n**Answer.** Done.{PARAGRAPHS}"),
        markdown(
            '### Going further <a id="further"></a>\n\n'
            rf"Backfitting finds $\hat\beta_1$ and $\frac{{a}}{{b}}$.{PARAGRAPHS}"
        ),
        markdown("### Python edition\n\nThat edition has another seed."),
        markdown(f'## Exercise 2. Ridge <a id="exercise-2"></a>\n\nExplain it.{PARAGRAPHS}'),
        markdown("**Answer.** Regularisation, unlike [going further](#further)."),
        chapter=3,
        kind="exercises",
    )
    write_notebook(
        project,
        "ch03_lesson",
        markdown("# Chapter 3 lesson: regression\n\nSee [a card](#card-rss)."),
        code("import numpy as np"),
        markdown(f'## The model <a id="model"></a>\n\n$$\n{WIDE_EQUATION}\n$$\n\n$$\ny = x\n$$'),
        create_slider_cell(),
        markdown(f"*Figure: three fits.*\n\nLeverage comes after $e^{{x_j}}$.{PARAGRAPHS}"),
        markdown(
            f'## Diagnostics <a id="diagnostics"></a>\n\nWe study leverage.{PARAGRAPHS}\n\n'
            f"The **leverage** of a row measures how unusual it is.{PARAGRAPHS}"
        ),
        create_figure_cell("purple"),
        markdown(
            '## Review cards\n\n<details id="card-rss">\n<summary>What is RSS?</summary>\n\n'
            "A sum of squares.\n\n</details>"
        ),
        chapter=3,
        kind="lesson",
    )
    write_notebook(
        project,
        USER_NOTEBOOK_NAME,
        markdown(f"# Notes on `{MARKUP_TEXT}`\n\nThe string `{MARKUP_TEXT}` is a zebra."),
        create_slider_cell(is_first_release=True),
    )
