"""A slider over pre-drawn frames. It needs no kernel, so it also works on a static page."""

import base64
import html
import io
import json
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

lazy import matplotlib.pyplot as plt
lazy from IPython.display import display
lazy from PIL import Image

from isl_helpers.plotting.progress import progress
from isl_helpers.plotting.style import extract_figure_text

# Every frame is stored in the notebook, at about 30 kB each.
MAX_FRAME_COUNT = 200
PNG_URL_PREFIX = "data:image/png;base64,"

# A viewer that strips scripts is left with the one <img> and the hint. `autocomplete` stops the
# browser from restoring the thumb without its frame, `onkeydown` keeps the navigation keys from
# JupyterLab's shortcuts, and `mathjax_ignore` keeps dollar signs in the label from being typeset.
WIDGET = """<div class="isl-slider mathjax_ignore">
<div><label><input type="range" min="0" max="{last}" value="{start}" aria-valuetext="{text}"
 autocomplete="off" style="width: 16em; max-width: 55%; vertical-align: middle"
 data-frames="{frames}"
 onkeydown="if (/^(Arrow|Page|Home|End)/.test(event.key)) event.stopPropagation()"
 oninput="const [text, src] = JSON.parse(this.dataset.frames)[this.value];
 const image = this.closest('.isl-slider').querySelector('img');
 image.src = src; image.alt = (image.dataset.caption ?? '') + text;
 this.nextElementSibling.textContent = this.ariaValueText = text"> <b>{text}</b></label>
<small>(to move the slider, choose Run &gt; Run All Cells in JupyterLab)</small></div>
<img src="{still}" alt="{text}" style="max-width: 100%; height: auto"
 onload="this.parentNode.querySelector('small').hidden = true">
</div>"""


def slider(draw: Callable[[Any], object], values: Iterable, label: str, start: Any = None) -> None:
    """Show the figure that `draw(value)` makes, with a slider over at most 200 `values`.

    The frame for `start` (by default the first) is also the still picture for other viewers.
    """
    values = list(islice(values, MAX_FRAME_COUNT + 1))
    if len(values) > MAX_FRAME_COUNT:
        raise ValueError(
            f"values has more than {MAX_FRAME_COUNT} items; each is drawn and stored in the "
            "notebook as a frame, so pass fewer"
        )
    if not values:
        raise ValueError("values must not be empty")
    if start is not None and start not in values:
        raise ValueError(f"values must include start={start!r}, got {values}")
    start_index = 0 if start is None else values.index(start)

    frames, descriptions = [], []
    for value in progress(values, "Drawing frames"):
        png, description = _draw_frame(draw, value)
        formatted_value = f"{value:g}" if isinstance(value, float) else value
        frames.append((f"{label} = {formatted_value}", PNG_URL_PREFIX + png))
        descriptions.append(description)
    bundle = {
        "text/html": format_slider(frames, start_index),
        "image/png": frames[start_index][1].removeprefix(PNG_URL_PREFIX),
        "text/plain": "\n".join(descriptions),
    }
    display(bundle, raw=True)


def format_slider(frames: Sequence[tuple[str, str]], start_index: int) -> str:
    """The widget's HTML. Each frame is a label and the URL of an image."""
    text, url = frames[start_index]
    return WIDGET.format(
        still=html.escape(url),
        text=html.escape(text),
        last=len(frames) - 1,
        start=start_index,
        frames=html.escape(json.dumps(frames)),
    )


def _draw_frame(draw: Callable[[Any], object], value: Any) -> tuple[str, str]:
    """The base64 PNG and the text of the figure that `draw(value)` makes."""
    existing_numbers = set(plt.get_fignums())
    try:
        draw(value)
        if set(plt.get_fignums()) <= existing_numbers:
            raise ValueError(
                f"draw({value}) left no new figure open; it must make one and not call plt.show()"
            )
        figure = plt.gcf()
        description = extract_figure_text(figure)
        pixels, size = figure.canvas.print_to_buffer()  # type: ignore[attr-defined]
    finally:
        for number in set(plt.get_fignums()) - existing_numbers:
            plt.close(number)
    # A palette makes each frame about a third of the size.
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(png := io.BytesIO(), "png")
    return base64.b64encode(png.getvalue()).decode(), description
