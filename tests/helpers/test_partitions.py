import matplotlib.pyplot as plt
import numpy as np
import pytest

from isl_helpers import draw_partition


def test_partition_keeps_each_cut_and_label_inside_its_region():
    tree = ("X1", 1, ("X2", 3, -1.5, "B"), "C")
    boxes, branches = draw_partition(tree, (0, 4), (2, 6), {3: "t"})
    cuts = [line.get_xydata().tolist() for line in boxes.lines]
    assert cuts == [[[1, 2], [1, 6]], [[0, 3], [1, 3]]]
    centres = {text.get_text(): text.get_position() for text in boxes.texts}
    assert centres == {"\N{MINUS SIGN}1.5": (0.5, 2.5), "B": (0.5, 4.5), "C": (2.5, 4)}
    assert [label.get_text() for label in boxes.get_yticklabels()] == ["t"]
    left_to_right = [text.get_text() for text in sorted(branches.texts, key=plt.Text.get_position)]
    assert left_to_right == ["\N{MINUS SIGN}1.5", "$X_2$ < t", "B", "$X_1$ < 1", "C"]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        (("X1", 1, ("X1", 2, "A", "B"), "C"), "cut=2 for X1 is outside the interval .0, 1."),
        (("X2", np.nan, "A", "B"), "outside the interval"),
        (("X3", 1, "A", "B"), "neither a leaf"),
        (("X1", "1", "A", "B"), "neither a leaf"),
        (("X1", 1, "A"), "neither a leaf"),
        (["X1", 1, "A", "B"], "neither a leaf"),
    ],
)
def test_partition_refuses_an_impossible_tree_before_drawing(tree, message):
    with pytest.raises(ValueError, match=message):
        draw_partition(tree, (0, 4), (0, 4))
    assert not plt.get_fignums()


def test_labels_are_literal_and_cuts_are_not_rounded():
    boxes, branches = draw_partition(("X1", 1234567.5, "$5_ to $9", "$R_2$"), (0, 2e6), (0, 1))
    boxes.figure.draw_without_rendering()
    expected = [r"\$5_ to \$9", "$R_2$", "$X_1$ < 1234567.5"]
    assert [text.get_text() for text in branches.texts] == expected
