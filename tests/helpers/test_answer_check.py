import numpy as np
import pytest

from isl_helpers import check
from isl_helpers.answer_check import encode_answer


@pytest.mark.parametrize(
    ("literal", "answer", "expected_output"),
    [
        ("0.1889", 51 / 270, "right."),
        ("0.1889", np.float32(0.189), "right."),
        ("0.1575", 0.157, "right."),
        ("0.1575", 0.158, "right."),
        ("4824", 4824.0, "right."),
        ("4824", np.int64(4824), "right."),
        ('"iii"', "(III)", "right."),
        ('"iii"', "ii", "not yet."),
        ("4824", 4823, "not yet."),
        ("0.1889", 0.201, "not yet."),
        ("4824", 0.18, "not yet. The answer is a whole number."),
        ("0.1889", 0.19, "not yet. Give three significant digits or more."),
    ],
)
def test_check_reports_whether_an_answer_is_right(literal, answer, expected_output, capsys):
    check("Q", answer, encode_answer("Q", literal))
    assert capsys.readouterr().out == f"Q: {expected_output}\n"


@pytest.mark.parametrize(
    ("literal", "answer", "expected_text"),
    [
        ("0.1575", 15.75, "give a proportion, not a percentage"),
        ("15.75", 0.1575, "give a percentage, not a proportion"),
        ("0.1575", 0.8425, "complement"),
        ("0.01471", 0.985, "complement"),
        ("15.75", 84.25, "complement"),
        ("-3.167", 3.167, "sign is the opposite"),
        ("24.23", 4.922, "the square root of"),
        ("4.922", 24.23, "the square of"),
    ],
)
def test_check_names_a_common_mistake(literal, answer, expected_text, capsys):
    check("Q", answer, encode_answer("Q", literal))
    output = capsys.readouterr().out
    assert output.startswith("Q: not yet.")
    assert expected_text in output


def test_other_known_values_have_their_own_messages(capsys):
    code = encode_answer("Q", "0.01471", [("0.01426", True, "Divisor n."), ("17", False, "Fuité.")])
    for answer in [0.01471, 0.01426, 17]:
        check("Q", answer, code)
    assert capsys.readouterr().out == "Q: right.\nQ: right. Divisor n.\nQ: not yet. Fuité.\n"


@pytest.mark.parametrize("answer", [np.nan, np.inf, "seven", None, [7, 7]])
def test_non_numeric_answer_to_a_numeric_question_is_rejected(answer):
    with pytest.raises(ValueError, match="answer must be one finite number"):
        check("Q", answer, encode_answer("Q", "7"))


def test_invalid_code_is_rejected():
    with pytest.raises(ValueError, match="code='count-56' is not valid"):
        check("Q", 7, "count-56")


def test_codes_from_release_0_1_still_work(capsys):
    check("Q", 0.189, "real-76640434-76640434")
    check("Q", 7, "count-5643707e")
    assert capsys.readouterr().out == "Q: right.\n" * 2
