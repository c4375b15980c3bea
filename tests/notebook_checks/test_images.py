import io

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

from notebook_checks.images import compare_images


def render_figure(settings=None, offset=0.0, color="#0072B2", point_count=60, slope=0.5):
    with matplotlib.rc_context({"text.hinting": "no_hinting", **(settings or {})}):
        figure = Figure(figsize=(7, 4), dpi=100)
        ax = figure.add_axes((0.1 + offset, 0.15 + offset, 0.8, 0.75), xlim=(0, 1), ylim=(0, 1))
        ax.plot(*np.random.default_rng(0).random((60, 2))[:point_count].T, "o", ms=4, alpha=0.5)
        ax.plot([0, 1], [0, slope], color=color)
        ax.set(xlabel="Weight (1,000 lb)", ylabel="Fuel", title="Heavier cars use more")
        figure.savefig(png := io.BytesIO(), format="png")
    return png.getvalue()


@pytest.mark.parametrize(
    "change", [{"offset": 0.001}, {"settings": {"text.hinting": "default"}}, {"slope": 0.5001}]
)
def test_another_rendering_of_a_figure_passes(change):
    assert render_figure() != render_figure(**change)
    assert compare_images(render_figure(), render_figure(**change))


@pytest.mark.parametrize("change", [{"point_count": 59}, {"color": "#009E73"}, {"slope": 0.52}])
def test_small_change_of_content_fails(change):
    assert not compare_images(render_figure(), render_figure(**change))
