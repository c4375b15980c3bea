"""A tree on two predictors, written by hand, drawn beside the partition that it makes."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from numbers import Real

lazy import matplotlib.pyplot as plt
lazy from matplotlib.axes import Axes

from isl_helpers.plotting.style import COLORS

type Node = tuple[str, float, Node, Node] | float | str
type Range = tuple[float, float]
SYMBOLS = {"X1": "$X_1$", "X2": "$X_2$"}


def draw_partition(
    tree: Node, xlim: Range, ylim: Range, cut_names: Mapping[float, str] | None = None
) -> tuple[Axes, Axes]:
    """Draw `tree` as boxes and as branches, and return those two axes.

    A split is `("X1", cut, below, above)` or the same with "X2". A leaf is a number or a label.
    `cut_names` gives labels to show in place of the cutpoints' values.
    """
    nodes = list(_iterate_regions(tree, {"X1": xlim, "X2": ylim}))
    _, (boxes, branches) = plt.subplots(1, 2, figsize=(9, 3.8), width_ratios=[2, 3])
    ticks: dict[str, dict[float, str]] = {"X1": {}, "X2": {}}
    for node, box in nodes:
        if isinstance(node, tuple):
            name, cut = node[:2]
            ticks[name][cut] = _format_label((cut_names or {}).get(cut, cut), ".12g")
            boxes.plot(*(box | {name: (cut, cut)}).values(), color=COLORS["blue"])
        else:
            x, y = (sum(ends) / 2 for ends in box.values())
            boxes.text(x, y, _format_label(node), ha="center", va="center", size=12)
    boxes.set_xticks(list(ticks["X1"]), list(ticks["X1"].values()))
    boxes.set_yticks(list(ticks["X2"]), list(ticks["X2"].values()))
    boxes.set(xlim=xlim, ylim=ylim, xlabel=SYMBOLS["X1"], ylabel=SYMBOLS["X2"])
    boxes.spines[:].set_visible(True)
    leaf_indices = count()

    def draw_node(node: Node, y: int) -> float:
        if isinstance(node, tuple):
            name, cut, below, above = node
            left, right = draw_node(below, y - 1), draw_node(above, y - 1)
            branches.plot([left, left, right, right], [y - 1, y, y, y - 1], color=COLORS["blue"])
            x, text, fill = (left + right) / 2, f"{SYMBOLS[name]} < {ticks[name][cut]}", "white"
        else:
            x, text, fill = next(leaf_indices), _format_label(node), "0.9"
        branches.text(x, y, text, ha="center", va="center", bbox={"boxstyle": "round", "fc": fill})
        return x

    draw_node(tree, 0)
    branches.set(title="Yes goes left", xmargin=0.1, ymargin=0.1)
    branches.set(xticks=[], yticks=[], frame_on=False)
    return boxes, branches


def _iterate_regions(node: Node, box: dict[str, Range]) -> Iterator[tuple[Node, dict[str, Range]]]:
    """Every node, with the range of each predictor in its region."""
    match node:
        case tuple(("X1" | "X2" as name, cut, below, above)) if isinstance(cut, Real):
            low, high = box[name]
            if not low < cut < high:
                raise ValueError(f"cut={cut} for {name} is outside the interval ({low}, {high})")
            yield node, box
            yield from _iterate_regions(below, box | {name: (low, cut)})
            yield from _iterate_regions(above, box | {name: (cut, high)})
        case _ if isinstance(node, str | Real):
            yield node, box
        case _:
            raise ValueError(f'{node!r} is neither a leaf nor ("X1" or "X2", cut, below, above)')


def _format_label(value: float | str, number_format: str = "g") -> str:
    if not isinstance(value, str):
        return format(value, number_format).replace("-", "\N{MINUS SIGN}", 1)
    # Only a label that is one whole formula, such as "$t_1$", is mathtext.
    return value if re.fullmatch(r"\$[^$]+\$", value) else value.replace("$", r"\$")
