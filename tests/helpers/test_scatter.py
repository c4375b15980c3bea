import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

from isl_helpers import load, scatter_matrix


def test_scatter_matrix_puts_each_pair_in_its_panel():
    cars = load("mtcars")[["mpg", "wt", "hp"]]
    x, y = scatter_matrix(cars).lines[0].get_data()
    panel = (x // 1 == 1) & (y // 1 == 0)
    assert np.corrcoef(x[panel], cars.wt)[0, 1] == pytest.approx(1)
    assert np.corrcoef(y[panel], cars.hp)[0, 1] == pytest.approx(1)


def test_years_are_not_abbreviated():
    table = pd.DataFrame({"year": range(1990, 2000), "income": range(0, 50_000, 5000)})
    labels = [label.get_text() for label in scatter_matrix(table).get_xticklabels()]
    assert labels[:3] == ["1990", "1993", "1996"]
    assert "15k" in labels


def test_each_group_has_its_own_color():
    lines = scatter_matrix(load("mtcars")[["mpg", "wt"]], hue=np.arange(32) % 13).lines
    assert len({to_hex(line.get_color()) for line in lines}) == 13


def test_one_column_gives_a_histogram():
    ax = scatter_matrix(load("mtcars")[["mpg"]])
    assert [text.get_text() for text in ax.texts] == ["mpg"]
    assert len(ax.patches) == 1


def test_labels_are_literal_text():
    table = pd.DataFrame({"$_ to $": [1, 2, 4], "b": [3, 1, 2]})
    figure = scatter_matrix(table, pd.Series(["_a", "_a", "$^$"], name="$_$")).figure
    figure.draw_without_rendering()
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["_a", "$^$"]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda cars: scatter_matrix(cars, hue=cars.disp), "27 levels"),
        (lambda cars: scatter_matrix(cars, hue="am"), "one label per row"),
        (lambda cars: scatter_matrix(cars, hue=cars.am.sort_values()), "different order"),
        (lambda cars: scatter_matrix(cars.assign(kind=["a", "b"] * 16)), "pass it as hue"),
        (lambda cars: scatter_matrix(cars.assign(two=2)), "'two' of table is constant"),
        (lambda cars: scatter_matrix(cars[[]]), "no columns"),
    ],
)
def test_invalid_arguments_raise_before_drawing(draw, message):
    with pytest.raises(ValueError, match=message):
        draw(load("mtcars"))
    assert not plt.get_fignums()
