import nbformat
import pytest

from notebook_builders import code, markdown
from notebook_checks.prose import check_prose

PRINTED = "rate 0.1575 mean 11802.4 p 2.37e-32 slope -0.0432 leaves 7 mse 3392710"


def find_prose_problems(answer):
    cell = code("depth = 42", outputs=[nbformat.v4.new_output("stream", text=PRINTED)])
    cells = [markdown("## Exercise 1. T\n\nUse 800 rows."), cell, markdown(f"**Answer.** {answer}")]
    return list(check_prose(nbformat.v4.new_notebook(cells=cells)))


@pytest.mark.parametrize(
    "answer",
    [
        "It is 0.16, 0.158, 16% or 15.75%.",
        "It is 11,802, or about 11,800.",
        r"It is 2.4 × 10⁻³², $2.37 \times 10^{-32}$ or 2e-32.",
        "The slope is −0.043, so it falls by 0.043.",
        "The MSE is 3.39 million on 800 rows, as in exercise 12.",
        r"$K = 7$ and $f(x) = 3x^{12} + \frac{2}{5}$",
        "It dates from 1974. <!-- given: 1974 -->",
        "<!-- check: error at 99 trees = 0.1575 -->",
    ],
)
def test_true_prose_passes(answer):
    assert find_prose_problems(answer) == []


@pytest.mark.parametrize(
    "answer",
    [
        "It is 0.15.",
        "It is 0.15751.",
        "It is 15.9%.",
        "It is 11,800.",
        "It is about 11,900.",
        "It is 2.4 × 10⁻³¹.",
        "The slope is 0.043.",
        "The rate is −0.1575.",
        "It has 8 leaves.",
        "It has 42 leaves.",
        "$K = 8$",
        "$R^2 = 0.91$",
        "It is `0.91`.",
        "| a |\n|---|\n| **0.91** |",
    ],
)
def test_false_prose_fails(answer):
    assert len(find_prose_problems(answer)) == 1
