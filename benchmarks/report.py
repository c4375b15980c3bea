"""Markdown tables, and the formatting of their numbers."""

from collections.abc import Iterable
from typing import NamedTuple

MISSING = "–"


class Row(NamedTuple):
    cells: list[str]
    failed: bool = False


def format_number(value: float) -> str:
    """`value` to two significant digits, without an exponent."""
    return f"{float(f'{value:.2g}'):,.10g}"


def format_duration(seconds: float) -> str:
    if seconds < 0.995:
        return f"{format_number(seconds * 1000)}\xa0ms"
    return f"{format_number(seconds)}\xa0s"


def print_table(columns: list[str], rows: Iterable[Row]) -> list[Row]:
    """Print each of `rows` as soon as it is produced, and return them all."""
    print(f"\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}", flush=True)
    printed_rows = []
    for row in rows:
        print(f"| {' | '.join(row.cells)} |", flush=True)
        printed_rows.append(row)
    return printed_rows
