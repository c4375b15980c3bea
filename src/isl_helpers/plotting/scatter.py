"""A scatterplot matrix."""

import numpy as np
import pandas as pd
lazy import matplotlib.pyplot as plt
lazy from matplotlib.axes import Axes
lazy from matplotlib.ticker import EngFormatter, MaxNLocator

from isl_helpers._validation import check_row_alignment, validate_features

MAX_GROUPS = 20  # the size of the tab20 palette
# Ticks at least this far apart are abbreviated, as in "10k". Years never are.
MIN_ABBREVIATED_STEP = 500


def scatter_matrix(table: pd.DataFrame, hue: pd.Series | None = None) -> Axes:
    """Scatterplots below the diagonal, histograms on it and correlations above it."""
    values, names = validate_features(
        table, "table", categorical_advice="drop it, or pass it as hue"
    )
    if not names:
        raise ValueError("table has no columns to plot")
    low, span, p = values.min(axis=0), np.ptp(values, axis=0), len(names)
    if not span.all():
        raise ValueError(f"Column {names[span.argmin()]!r} of table is constant; drop it")
    if hue is not None and np.ndim(hue) != 1:
        raise ValueError(f"hue must be one label per row, such as a column, got {hue!r}")
    check_row_alignment(table=table, hue=hue)
    hue = pd.Series("", range(len(values))) if hue is None else pd.Series(hue)
    codes, levels = pd.factorize(hue, sort=True, use_na_sentinel=False)
    colors = _select_colors(len(levels))

    # All panels are unit squares of one Axes, since a hundred Axes take seconds to lay out.
    def scale_to_panel(value: np.ndarray | float, column: int | slice) -> np.ndarray:
        return 0.06 + 0.88 * (value - low[column]) / span[column]

    side = min(1.0 * p + 1.5, 11)
    figure, ax = plt.subplots(figsize=(side, side))
    scaled, (rows, columns) = scale_to_panel(values, slice(None)), np.tril_indices(p, -1)
    lines = {}
    for code in np.argsort(-np.bincount(codes), kind="stable"):
        group = scaled[codes == code]
        x, y = (group[:, columns] + columns).ravel(), (group[:, rows] + p - 1 - rows).ravel()
        [lines[str(levels[code])]] = ax.plot(x, y, "o", ms=2.2, mew=0, alpha=0.5, c=colors[code])
    correlation, ticks = np.atleast_2d(np.corrcoef(values.T)), []
    locator = MaxNLocator(3, min_n_ticks=2, integer=True)
    last_tick = 0.95 if p <= 10 else 0.9  # in small panels it would touch the next one's first
    for j, name in enumerate(names):
        heights, edges = np.histogram(scaled[:, j], _compute_bin_edges(scaled[:, j]))
        floor = p - 1 - j
        tops = floor + 0.7 * heights / heights.max()
        ax.stairs(tops, j + edges, baseline=floor, fill=True, color="0.7")
        title = ax.text(j + 0.5, floor + 0.86, str(name), ha="center", va="center", size=9)
        title.set(weight="bold", parse_math=False)
        for k, r in enumerate(correlation[j, j + 1 :], start=j + 1):
            label, size = f"{r:.2f}".replace("-", "−"), 8 + 6 * abs(r)
            ax.text(k + 0.5, floor + 0.5, label, ha="center", va="center", size=size)
        tick_values = locator.tick_values(low[j], low[j] + span[j])
        is_abbreviated = tick_values[1] - tick_values[0] >= MIN_ABBREVIATED_STEP
        for tick in tick_values:
            if 0.05 < (position := scale_to_panel(tick, j)) < last_tick:
                text = EngFormatter(sep="")(tick) if is_abbreviated else f"{tick:.12g}"
                ticks.append((j + position, floor + position, text))
    x_ticks, y_ticks, labels = zip(*ticks, strict=True) if ticks else ((), (), ())
    ax.set_xticks(x_ticks, labels, size=8, rotation=90)
    # A single panel is a histogram, whose height is not in the column's units.
    ax.set_yticks(y_ticks if p > 1 else [], labels if p > 1 else [], size=8)
    ax.hlines(range(p + 1), 0, p, color="0.75", lw=0.8)
    ax.vlines(range(p + 1), 0, p, color="0.75", lw=0.8)
    ax.set(xlim=(0, p), ylim=(0, p))
    if len(levels) > 1:
        legend = figure.legend(
            lines.values(),
            lines.keys(),
            title=hue.name,
            loc="outside upper center",
            ncols=min(5, p + 1),
            markerscale=4,
        )
        plt.setp([legend.get_title(), *legend.get_texts()], parse_math=False)
    return ax


def _select_colors(group_count: int) -> list:
    if group_count > MAX_GROUPS:
        raise ValueError(
            f"hue has {group_count} levels, and at most {MAX_GROUPS} get distinct colors; merge "
            "levels, or bin a numeric hue with pd.qcut"
        )
    colors = plt.rcParams["axes.prop_cycle"].by_key().get("color", [])
    if group_count <= len(colors):
        return colors
    # tab20 alternates dark and light shades of ten hues.
    return [plt.colormaps["tab20"](index) for index in [*range(0, 20, 2), *range(1, 20, 2)]]


def _compute_bin_edges(positions: np.ndarray) -> np.ndarray:
    """Fifteen bins across a panel, or one around each step of a coarse scale such as years."""
    low, high, step = positions.min(), positions.max(), np.diff(np.unique(positions)).min()
    if step < (high - low) / 25:
        return np.linspace(low, high, 16)
    return np.arange(low - step / 2, high + step, step).clip(0, 1)
