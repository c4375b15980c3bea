"""One look for every figure and table."""

import numpy as np
import pandas as pd
lazy import matplotlib.pyplot as plt
lazy from IPython import get_ipython
lazy from matplotlib.artist import Artist
lazy from matplotlib.axis import Axis
lazy from matplotlib.figure import Figure
lazy from matplotlib.text import Text

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
COLORS = {
    "blue": "#0072B2",
    "orange": "#E69F00",
    "green": "#009E73",
    "red": "#D55E00",
    "purple": "#CC79A7",
    "sky": "#56B4E9",
    "grey": "#666666",
}


def format_number(value: float) -> str:
    """Five significant digits, and whole numbers in full."""
    # The first rounding removes noise, so a value on a tie prints alike on every platform.
    value = float(f"{value:.10g}") + 0.0
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e10 else f"{value:.5g}"


def extract_figure_text(figure: Figure) -> str:
    """A figure as plain text: its titles, labels, ticks, legends and annotations."""

    def collect_text(artist: Artist) -> list[str]:
        if isinstance(artist, Text):
            return [artist.get_text()]
        if isinstance(artist, Axis):
            ticks = [tick.get_text() for tick in artist.get_ticklabels()]
            return [artist.get_label_text(), " ".join(ticks)]
        children = artist.get_children()
        return [word for child in children if child.get_visible() for word in collect_text(child)]

    distinct = dict.fromkeys(" ".join(word.split()) for word in collect_text(figure))
    return f"<Figure: {' | '.join(filter(None, distinct))}>"


def use_style() -> None:
    """Set the project's defaults for figures, tables and arrays."""
    # Starting from the defaults keeps a personal matplotlibrc out of the stored figures.
    plt.style.use("default")
    plt.rcParams.update(
        {
            "axes.axisbelow": True,
            "axes.prop_cycle": plt.cycler(color=list(COLORS.values())),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlesize": 11,
            "figure.constrained_layout.use": True,
            "figure.dpi": 100,
            "figure.figsize": (7, 4),
            "legend.frameon": False,
            "lines.markersize": 4.5,
            "text.hinting": "no_hinting",
        }
    )
    for option, value in {
        "float_format": format_number,
        "max_colwidth": None,
        "max_columns": 40,
        "max_rows": 60,
        "width": 100,
    }.items():
        pd.set_option(f"display.{option}", value)
    np.set_printoptions(
        formatter={"float_kind": lambda value: format_number(float(value))},
        linewidth=100,
        legacy="1.25",
    )

    if (shell := get_ipython()) and hasattr(shell, "kernel"):
        # The first figure loads the backend, which resets the formatters set below.
        plt.close(plt.figure())
        # A tight box would draw each figure twice and make its size depend on the fonts.
        shell.run_line_magic("config", "InlineBackend.print_figure_kwargs = {'bbox_inches': None}")
        shell.display_formatter.formatters["text/plain"].for_type(
            plt.Figure, lambda figure, printer, _: printer.text(extract_figure_text(figure))
        )
