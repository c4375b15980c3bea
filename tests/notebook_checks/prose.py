"""Every number quoted in the prose must be, at its rounding, in that exercise's outputs."""

import re
from typing import NamedTuple

from isl_cli.notebook.structure import ANSWER, parse_sections

# Significance and confidence levels, a probability of one half, and the ends of a share.
CONVENTIONS = {"0", "1", "0.05", "0.5", "5%", "95%"}

NUMBER = re.compile(
    r"(?<![\w.])(?P<sign>(?<![)\]%}])-)?"
    r"(?P<whole>\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.(?P<decimals>\d+))?"
    r"(?:e(?P<exponent>[-+]?\d+))?(?P<unit> ?%| percent\b| percentage points?| million\b)?"
)
REFERENCE = re.compile(
    r"\b(?:exercise|problem|chapter|section|homework|equation|table|figure|algorithm|step)s?"
    r"\s+\(?\d+(?:\.\d+)?(?:(?:, | and | to | or )\d+(?:\.\d+)?\b(?!%))*",
    re.IGNORECASE,
)
NOT_PROSE = re.compile(
    r"```.*?```|`[^`\n]*[A-Za-z][^`\n]*`|\]\([^)]*\)|https?://\S+|</?[a-z]+(?: [^<>\n]*)?>"
    r"|^ *\d+\. |<!--.*?-->",
    re.DOTALL | re.MULTILINE,
)
GIVEN = re.compile(r"<!-- given:(.*?)-->", re.DOTALL)
MATHS = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
APPROXIMATELY = re.compile(r"(?:about|around|roughly|near|nearly|almost|some|≈)[\s*]*$", re.I)
# "Falls by 3" may quote an output of -3; "the slope is 3" may not.
DECREASE_PATTERN = re.compile(
    r"\b(?:f[ae]ll|drop|less|fewer|lower|low\b|below|under|declin|decreas|reduc|los[est]|cost"
    r"|down|small|short|cut|sav|behind|minus|absolute|magnitude|size)|- $",
    re.IGNORECASE,
)
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


class QuotedNumber(NamedTuple):
    text: str
    candidate_values: list[tuple[float, float]]  # a value, and its rounding tolerance
    ignores_sign: bool

    def matches(self, values, rounded=True):
        return any(
            abs((abs(value) if self.ignores_sign else value) - candidate)
            <= tolerance * rounded + 1e-9 * abs(candidate)
            for candidate, tolerance in self.candidate_values
            for value in values
        )


def normalize_notation(text):
    """Spell signs, separators and powers of ten as Python does."""
    for spelling, replacement in [("−", "-"), ("{,}", ","), (r"\%", "%"), (r"\approx", "≈")]:
        text = text.replace(spelling, replacement)
    text = re.sub(r"10([⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)", lambda m: f"10^{{{m[1].translate(SUPERSCRIPTS)}}}", text)
    text = re.sub(r"(?<=\d)\s*(?:\\times|\\cdot|×)\s*10\^\{?(-?\d+)\}?", r"e\1", text)
    return re.sub(r"(?<![\d.])10\^\{?(-?\d+)\}?(?![\d.]*\d|\.\d)", r"1e\1", text)


def remove_algebra(match):
    """Drop what is algebra: indices, powers and lone digits, except as in `$K = 7$`."""
    maths = re.sub(r"[_^](?:\{[^{}]*\}|\d)|\\t?frac\d\d|\\tag\{.*?\}", "", match[0])
    maths = re.sub(r"\\[A-Za-z]+", " ", maths)
    if re.fullmatch(r"\$[^=$]+= *-?\d\$", maths):
        return maths
    return re.sub(r"(?<![\d.])(?<!\de)(?<!\de-)\d(?![\d%]|\.\d|,\d{3}|e-?\d)", "", maths)


def parse_quoted_numbers(text):
    for match in NUMBER.finditer(text):
        whole, decimals = match["whole"].replace(",", ""), match["decimals"] or ""
        scale = 10.0 ** int(match["exponent"] or 0)
        value = float(f"{match['sign'] or ''}{whole or 0}.{decimals}") * scale
        before = text[: match.start()]
        last_digit_exponent = -len(decimals)
        if not decimals and APPROXIMATELY.search(before[-20:]):
            last_digit_exponent = max(0, min(len(whole) - len(whole.rstrip("0")), len(whole) - 2))
        tolerance = 0.5 * 10.0**last_digit_exponent * scale
        factors = {None: [1], " million": [1e6, 1]}.get(match["unit"], [0.01, 1])
        sentence = re.split(r"\.\s", before)[-1], re.split(r"\.\s", text[match.end() :])[0]
        ignores_sign = not match["sign"] and any(map(DECREASE_PATTERN.search, sentence))
        yield QuotedNumber(match[0], [(value * f, tolerance * f) for f in factors], ignores_sign)


def parse_values(text):
    values = set()
    for match in NUMBER.finditer(normalize_notation(text)):
        digits = match[0].removesuffix(match["unit"] or "")
        value = float(digits.replace(",", ""))
        values |= {value, value / 100} if "%" in (match["unit"] or "") else {value}
    return values


def extract_output_text(cell):
    """A cell's text outputs. A figure's tick labels are not results."""
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "image/png" not in data:
            yield output.get("text") or data.get("text/markdown") or data.get("text/plain", "")


def check_prose(notebook):
    all_sections = parse_sections(notebook)
    for section in all_sections:
        # The opening and the review cards may quote any result of the notebook.
        is_summary_section = section.title in ("", "Review cards")
        scope = all_sections if is_summary_section else [section]
        printed, given, settings = set(), set(), set()
        for other in scope:
            for cell in other.cells:
                source = cell.node.source
                printed |= parse_values("\n".join(extract_output_text(cell.node)))
                given |= parse_values(
                    source if other.is_task(cell) else " ".join(GIVEN.findall(source))
                )
                if cell.node.cell_type == "code":
                    code = re.sub(r"#.*|figsize=\(.*?\)", "", source)
                    settings |= parse_values(re.sub(r"(?<=\d)_(?=\d)", "", code))

        is_in_answer = False
        for cell in section.cells:
            if section.is_task(cell):
                is_in_answer = False
            elif cell.node.cell_type == "markdown":
                is_in_answer = is_in_answer or ANSWER in cell.node.source
                # A lead-in may describe the code's settings; an answer may not rely on them.
                constants = given if is_in_answer else given | settings
                text = REFERENCE.sub(" ", NOT_PROSE.sub(" ", cell.node.source))
                for quote in parse_quoted_numbers(
                    MATHS.sub(remove_algebra, normalize_notation(text))
                ):
                    constant = quote.text in CONVENTIONS or quote.matches(constants, rounded=False)
                    if not constant and not quote.matches(printed):
                        scope_name = "this notebook" if is_summary_section else f"'{section.title}'"
                        yield cell.number, f"{quote.text} is not in the outputs of {scope_name}"
