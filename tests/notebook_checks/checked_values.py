"""Verify each checked value: its declaration, and the result of its `from:` expression."""

import ast
import math
import re
from decimal import Decimal

from isl_cli.errors import UserError
from isl_cli.notebook.checked_values import parse_checked_values
from isl_cli.notebook.structure import COMMENT, get_markdown, parse_sections
from isl_helpers.answer_check import encode_answer, normalize_choice
from notebook_checks.answer_key import is_number


def check_declarations(notebook):
    for section in parse_sections(notebook):
        solution_numbers = {
            cell.number
            for part in section.parts
            if part.letter or len(section.parts) == 1
            for cell in part.solution
        }
        for cell in section.cells:
            try:
                values = parse_checked_values(markdown := get_markdown(cell.node))
            except UserError as error:
                yield cell.number, str(error)
                continue
            if values and cell.number not in solution_numbers:
                yield cell.number, "a check comment is outside the solution of any part"
            for value in values:
                for problem in find_declaration_problems(value, markdown):
                    yield cell.number, f"check '{value.label}': {problem}"


def find_declaration_problems(value, markdown):
    bold_texts = re.findall(r"\*\*(.+?)\*\*", COMMENT.sub("", markdown), re.DOTALL)
    expected = value.expected
    if expected.literal.startswith('"') and not expected.expression:
        pattern = rf"(?<!\w){re.escape(expected.literal.strip('"'))}(?!\w)"
        if not any(re.search(pattern, text, re.IGNORECASE) for text in bold_texts):
            yield f"{expected.literal} has no `from:` and is not in bold in this cell"
    for known in [expected, *value.alternatives]:
        if not known.expression and not known.literal.startswith('"'):
            yield f"{known.literal} has no `from:` expression"
        elif known.expression and re.fullmatch(r'[-\d.e]+|"[^"]*"', known.expression):
            yield f"`from: {known.expression}` is a literal, which verifies nothing"
        elif known.expression:
            try:
                ast.parse(known.expression, mode="eval")
            except SyntaxError as error:
                yield f"`from: {known.expression}` is not an expression: {error.msg}"
    expected_digests = set(encode_answer("", expected.literal).split("-")[1:])
    for known in value.alternatives:
        if not known.message:
            yield f"{known.literal} has no `say:` message"
        if not known.is_correct and expected_digests & set(
            encode_answer("", known.literal).split("-")
        ):
            yield f"`explain: {known.literal}` equals the expected value to three digits"


def matches_literal(actual, literal):
    """Whether `actual` rounds to `literal`, read as having at least four significant digits."""
    if literal.startswith('"'):
        return normalize_choice(actual) == normalize_choice(literal)
    if not is_number(actual):
        return False
    expected = Decimal(literal)
    if literal.lstrip("-").isdigit() or not expected:
        return math.isclose(actual, expected, rel_tol=1e-12, abs_tol=1e-9)
    exponent = min(expected.as_tuple().exponent, expected.adjusted() - 3)
    return abs(actual - float(expected)) <= 0.5001 * 10.0**exponent
