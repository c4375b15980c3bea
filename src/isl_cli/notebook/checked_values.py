"""Parse the `<!-- check: ... -->` comments that declare an answer's checked values."""

import re
from dataclasses import dataclass

from isl_cli.errors import UserError

CHECK_COMMENT = re.compile(r"<!-- check:(.*?)-->", re.DOTALL)
LITERAL = r'-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|"[^"]+"'


@dataclass
class KnownValue:
    literal: str  # as written: 0.1889, 51 or "iii"
    is_correct: bool = True
    expression: str = ""
    message: str = ""


@dataclass
class CheckedValue:
    label: str
    expected: KnownValue
    alternatives: list[KnownValue]


def parse_checked_values(markdown: str) -> list[CheckedValue]:
    return [_parse_comment(body.strip()) for body in CHECK_COMMENT.findall(markdown)]


def _parse_comment(body: str) -> CheckedValue:
    first_line, *lines = body.split("\n")
    if not (header := re.fullmatch(rf"(.+?) = ({LITERAL})\s*", first_line)):
        raise UserError(f"a check comment must start `check: label = value`, got {first_line!r}")
    values = [KnownValue(header[2])]
    for line in lines:
        keyword, _, content = line.strip().partition(": ")
        if keyword in ("accept", "explain") and re.fullmatch(LITERAL, content):
            values.append(KnownValue(content, is_correct=keyword == "accept"))
        elif keyword == "from" and not values[-1].expression:
            values[-1].expression = content
        elif keyword == "say" and len(values) > 1 and not values[-1].message:
            values[-1].message = content
        else:
            raise UserError(f"the check comment for {header[1]!r} has an invalid line: {line!r}")
    return CheckedValue(header[1], values[0], values[1:])
