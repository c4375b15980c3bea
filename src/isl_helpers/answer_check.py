"""Tell a student whether an answer is right without showing the expected one.

A code is `kind-digest[-digest]`, then one `.kind-digest[-digest]~message` for each other known
value. Practice copies store these codes, so the digests of a value must never change.
"""

import base64
import hashlib
import math
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from numbers import Real

VALUE_CODE = r"(?:count|real|choice)(?:-[0-9a-f]{8})+"
CODE = re.compile(rf"{VALUE_CODE}(?:\.{VALUE_CODE}~[01][\w-]*)*")
# Each function turns a common mistake into the expected value.
MISTAKES: list[tuple[Callable[[float], float], str]] = [
    (lambda x: x / 100, "That is 100 times too large: give a proportion, not a percentage."),
    (lambda x: x * 100, "That is 100 times too small: give a percentage, not a proportion."),
    (lambda x: -x, "The size is right, but the sign is the opposite."),
    (lambda x: 1 - x if 0 < x < 1 else x, "That is the complement: one minus the value asked for."),
    (lambda x: 100 - x if 1 < x < 100 else x, "That is the complement: 100 minus the value."),
    (lambda x: x * x if x > 0 else x, "That is the square root of the value asked for."),
    (lambda x: math.sqrt(x) if x > 0 else x, "That is the square of the value asked for."),
]


def normalize_choice(choice: object) -> str:
    """Lower-case `choice` and remove its brackets, quotes, spaces and final full stop."""
    text = ",".join(map(str, choice)) if isinstance(choice, list | tuple) else str(choice)
    return re.sub(r"""[\s()\[\]"']""", "", text).casefold().removesuffix(".")


def _compute_digest(question: str, kind: str, value: object) -> str:
    if kind == "choice":
        text = normalize_choice(value)
    elif isinstance(value, Real):
        text = format(float(value) + 0.0, ".12g" if kind == "count" else ".2e")
    else:
        return ""
    return hashlib.sha256(f"{question}={text}".encode()).hexdigest()[:8]


def _encode_value(question: str, literal: str) -> str:
    values: list[object]
    if literal.startswith('"'):
        kind, values = "choice", [literal]
    elif literal.lstrip("-").isdigit():
        kind, values = "count", [float(literal)]
    else:
        # Both roundings count when the value is close to a tie in its third digit.
        kind, values = "real", [float(literal) * (1 - 5e-4), float(literal) * (1 + 5e-4)]
    return "-".join([kind, *(_compute_digest(question, kind, value) for value in values)])


def encode_answer(
    question: str, literal: str, alternatives: Iterable[tuple[str, bool, str]] = ()
) -> str:
    """The code that `check` needs. An alternative is (literal, is_correct, message)."""
    codes = [_encode_value(question, literal)]
    for other_literal, is_correct, message in alternatives:
        encoded_message = base64.urlsafe_b64encode(message.encode(), padded=False).decode()
        codes.append(f"{_encode_value(question, other_literal)}~{is_correct:d}{encoded_message}")
    return ".".join(codes)


def _matches_code(question: str, value: object, value_code: str) -> bool:
    kind, *digests = value_code.split("-")
    return _compute_digest(question, kind, value) in digests


def _diagnose_number(question: str, answer: float, value_code: str) -> str:
    if value_code.startswith("count") and not answer.is_integer():
        return "The answer is a whole number."
    _, digits, exponent = Decimal(f"{answer:.12g}").normalize().as_tuple()
    is_short = len(digits) < 3
    candidates = [answer]
    if value_code.startswith("real") and not is_short:
        # 0.985 is the complement of 0.0147, so try the values that round to the answer as well.
        candidates += [answer + step / 200 * 10.0 ** int(exponent) for step in range(-99, 100)]
    for correct_mistake, message in MISTAKES:
        corrected = [correct_mistake(x) for x in candidates if correct_mistake(x) != x]
        if any(_matches_code(question, value, value_code) for value in corrected):
            return message
    is_imprecise = is_short and value_code.startswith("real")
    return "Give three significant digits or more." if is_imprecise else ""


def _evaluate_answer(question: str, answer: object, code: str) -> tuple[bool, str]:
    expected_code, *alternatives = code.split(".")
    if _matches_code(question, answer, expected_code):
        return True, ""
    for alternative in alternatives:
        value_code, _, outcome = alternative.partition("~")
        if _matches_code(question, answer, value_code):
            return outcome[0] == "1", base64.urlsafe_b64decode(outcome[1:], padded=False).decode()
    if isinstance(answer, Real) and not expected_code.startswith("choice"):
        return False, _diagnose_number(question, float(answer), expected_code)
    return False, ""


def check(question: str, answer: float | str, code: str) -> None:
    """Print whether `answer` is right: a count or choice exactly, else to 3 significant digits."""
    if not CODE.fullmatch(code):
        raise ValueError(f"{question}: code={code!r} is not valid; copy it from a fresh export")
    if answer is ...:
        print(f"{question}: replace the ... with your answer.")
        return
    is_number = isinstance(answer, Real) and math.isfinite(answer)
    if not is_number and not code.startswith("choice"):
        raise ValueError(f"{question}: answer must be one finite number, got {answer!r}")
    is_correct, message = _evaluate_answer(question, answer, code)
    print(f"{question}: {'right' if is_correct else 'not yet'}. {message}".rstrip())
