"""The output bundle and the input validation of `slider`."""

import base64
import io
import itertools
import json

import lxml.html
import matplotlib.pyplot as plt
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from PIL import Image

from isl_helpers import slider
from isl_helpers.plotting.slider import MAX_FRAME_COUNT, PNG_URL_PREFIX


@pytest.fixture(autouse=True)
def use_agg_backend():
    plt.switch_backend("agg")
    yield
    plt.close("all")


@pytest.fixture
def capture_slider(tmp_path):
    """Calls `slider` and returns its MIME bundle."""
    InteractiveShell.instance(ipython_dir=str(tmp_path))

    def capture_display(*arguments, **options):
        with capture_output() as captured:
            slider(*arguments, **options)
        (output,) = captured.outputs
        return output.data

    yield capture_display
    InteractiveShell.clear_instance()


def draw_peak(height):
    plt.subplots(figsize=(2, 1))[1].plot([0, height, 1])
    plt.title(f"Peak {height}")


def test_start_selects_the_still_frame(capture_slider):
    bundle = capture_slider(draw_peak, np.array([0.5, 2.0, 3.0]), "K", start=2)
    widget = lxml.html.fromstring(bundle["text/html"])
    labels, urls = zip(*json.loads(widget.find(".//input").get("data-frames")), strict=True)
    assert labels == ("K = 0.5", "K = 2", "K = 3")
    assert len(set(urls)) == 3
    assert widget.find(".//input").get("value") == "1"
    assert widget.find("img").get("alt") == "K = 2"
    assert widget.find("img").get("src") == urls[1] == PNG_URL_PREFIX + bundle["image/png"]
    assert Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).size == (200, 100)
    assert bundle["text/plain"].count("Peak") == 3


def test_label_and_values_stay_text(capture_slider):
    label, value = '<i>p</i> & "n" {0}', "<b>'a'</b>"
    bundle = capture_slider(lambda _: draw_peak(1), [value], label)
    widget = lxml.html.fromstring(bundle["text/html"])
    assert widget.find(".//b").text == widget.find("img").get("alt") == f"{label} = {value}"
    assert widget.find(".//i") is None


@pytest.mark.parametrize("values", [range(MAX_FRAME_COUNT + 1), range(10**12), itertools.count()])
def test_excessive_frame_count_is_rejected_before_drawing(values):
    drawn_values = []
    with pytest.raises(ValueError, match="values has more than 200 items"):
        slider(drawn_values.append, values, "K")
    assert drawn_values == []


@pytest.mark.parametrize(
    ("draw", "values", "start", "message"),
    [
        (draw_peak, [], None, "values must not be empty"),
        (draw_peak, [1, 2], 3, r"must include start=3, got \[1, 2\]"),
        (abs, [1, 2], None, r"draw\(1\) left no new figure"),
    ],
)
def test_invalid_arguments_are_rejected(draw, values, start, message):
    with pytest.raises(ValueError, match=message):
        slider(draw, values, "K", start=start)


def test_only_the_figures_of_draw_are_closed_when_it_raises():
    existing_figure = plt.figure()
    with pytest.raises(ZeroDivisionError):
        slider(lambda value: (plt.figure(), 1 / value), [1, 0], "K")
    assert plt.get_fignums() == [existing_figure.number]
