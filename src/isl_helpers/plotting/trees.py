"""A diagram of a fitted decision tree."""

from collections.abc import Sequence
from itertools import count
from textwrap import fill

import numpy as np
lazy import matplotlib.pyplot as plt
lazy from matplotlib.axes import Axes
lazy from matplotlib.colors import to_hex, to_rgb
lazy from sklearn.tree import BaseDecisionTree

from isl_helpers.plotting.style import COLORS

NUMERIC_SPLIT, BITSET_SPLIT = 0, 1  # scikit-learn's values of split_kind
MIN_SPLIT_GAP = 1e-7  # scikit-learn never splits between values that are closer than this


def draw_tree(
    tree: BaseDecisionTree, feature_names: Sequence[str] | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a fitted scikit-learn tree with evenly spaced leaves. "Yes" goes left."""
    if not hasattr(tree, "tree_") or tree.n_outputs_ != 1:
        raise ValueError(f"tree must be a fitted decision tree with one response, got {tree!r}")
    nodes, classes = tree.tree_, getattr(tree, "classes_", None)
    rules = _describe_splits(tree, _validate_feature_names(tree, feature_names))
    if ax is None:
        width = np.clip(1.15 * nodes.n_leaves, 5, 12)
        ax = plt.subplots(figsize=(width, 1 + 0.8 * nodes.max_depth))[1]
    leaf_indices = count()

    def draw_node(node: int, y: int) -> float:
        value, color = nodes.value[node, 0], "white"
        if nodes.children_left[node] < 0:
            x: float = next(leaf_indices)
            text, color = format(value[0], ".0f" if abs(value[0]) >= 999.5 else ".3g"), "#E4E4E4"
            if classes is not None:
                text = f"{classes[value.argmax()]} {value.max():.0%}"
                # An opaque tint, so that the box hides the end of its branch.
                class_color = list(COLORS.values())[value.argmax() % len(COLORS)]
                color = to_hex((np.array(to_rgb(class_color)) + 2) / 3)
            text += f"\nn = {nodes.n_node_samples[node]}"
        else:
            left = draw_node(nodes.children_left[node], y - 1)
            right = draw_node(nodes.children_right[node], y - 1)
            x = (left + right) / 2
            ax.plot([left, left, right, right], [y - 1, y, y, y - 1], color="0.5", lw=1)
            text = rules[node]
            if node == 0:
                ax.text(left, y - 0.35, "yes ", ha="right", size=9, style="italic")
                ax.text(right, y - 0.35, " no", ha="left", size=9, style="italic")
        box = {"boxstyle": "round,pad=0.25", "facecolor": color, "edgecolor": "0.6"}
        ax.text(x, y, text, ha="center", va="center", size=9, bbox=box, parse_math=False)
        return x

    draw_node(0, 0)
    ax.set(xlim=(-0.6, nodes.n_leaves - 0.4), ylim=(-nodes.max_depth - 0.4, 0.4))
    ax.set(xticks=[], yticks=[], frame_on=False)
    return ax


def _validate_feature_names(tree: BaseDecisionTree, names: Sequence[str] | None) -> list[str]:
    fitted_names = list(getattr(tree, "feature_names_in_", []))
    if names is None:
        return fitted_names or [f"X{index + 1}" for index in range(tree.n_features_in_)]
    names = list(names)
    if len(names) != tree.n_features_in_:
        raise ValueError(
            f"feature_names has {len(names)} names, the tree has {tree.n_features_in_} features"
        )
    if names != fitted_names and set(names) == set(fitted_names):
        raise ValueError(f"feature_names is {names}, but the tree was fitted on {fitted_names}")
    return names


def _describe_splits(tree: BaseDecisionTree, names: list[str]) -> dict[int, str]:
    """The condition that sends a row left, for each internal node."""
    nodes = tree.tree_
    splits = np.flatnonzero(nodes.children_left >= 0)
    # A tree does not record which features had missing values. Without any, it would send them
    # to the larger child, so any other direction shows that the feature had some.
    counts = nodes.n_node_samples
    is_left_larger = counts[nodes.children_left] > counts[nodes.children_right]
    shows_missing = (nodes.missing_go_to_left != is_left_larger) | np.isposinf(nodes.threshold)
    incomplete_features = set(nodes.feature[splits[shows_missing[splits]]])
    rules = {}
    for node in splits.tolist():
        if nodes.split_kind[node] != NUMERIC_SPLIT:
            condition = _describe_levels(tree, node)
        elif np.isposinf(nodes.threshold[node]):
            condition = "is not missing"
        else:
            condition = f"≤ {_format_threshold(nodes.threshold[node])}"
        if nodes.missing_go_to_left[node] and nodes.feature[node] in incomplete_features:
            condition += "\nor missing"
        rules[node] = f"{names[nodes.feature[node]]}\n{condition}"
    return rules


def _describe_levels(tree: BaseDecisionTree, node: int) -> str:
    # scikit-learn has no public accessor for the levels of a categorical split.
    nodes, encoder = tree.tree_, tree._categorical_encoder
    if nodes.split_kind[node] != BITSET_SPLIT or encoder is None:
        raise ValueError(
            "tree has categorical splits whose levels are not stored, as with splitter='random' "
            "or in an ensemble; encode those columns with pd.get_dummies"
        )
    levels = encoder.categories_[tree.is_categorical_[: nodes.feature[node]].sum()]
    # The bitset also has levels that an ancestor's split excludes.
    bitset, child = nodes._left_cat_bitset[node].copy(), node
    for parent in reversed(range(node)):
        is_left = nodes.children_left[parent] == child
        if is_left or nodes.children_right[parent] == child:
            child = parent
            if nodes.feature[parent] == nodes.feature[node]:
                parent_bitset = nodes._left_cat_bitset[parent]
                bitset &= parent_bitset if is_left else ~parent_bitset
    left_levels = [
        str(level) for code, level in enumerate(levels) if bitset[code // 32] >> code % 32 & 1
    ]
    return fill(f"in {{{', '.join(left_levels)}}}", 20, break_long_words=False)


def _format_threshold(threshold: float) -> str:
    """The shortest decimal that stays between the two float32 values that the split separates."""
    tolerance = max(float(np.spacing(np.float32(abs(threshold)))), MIN_SPLIT_GAP) / 2
    candidates = (float(f"{threshold:.{digit_count}g}") for digit_count in range(1, 18))
    shortest = next(value for value in candidates if abs(value - threshold) < tolerance)
    return f"{shortest:.15g}"
