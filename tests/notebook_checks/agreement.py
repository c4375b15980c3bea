"""The generated part of docs/agreement.md."""

import re

MARKER = "<!-- Everything below is written by `uv run pytest notebooks --update-agreement`. -->"
TABLE_HEADER = [
    "| Notebook | Statistics: exact | In R's range | Different | Seeded draws: exact |",
    "| --- | --- | --- | --- | --- |",
]


def format_report(name, counts, not_compared):
    """A notebook's row in the table of counts, then its list items."""
    numbers = [counts.exact, counts.in_range, len(counts.different), counts.draws]
    return [
        f"| [{name}](../notebooks/{name}.ipynb) | {' | '.join(f'{n:,}' for n in numbers)} |",
        *(
            f"- {name}, `{key_path}`: **`{actual}` here, `{expected}` in R.** {reason.rstrip('.')}."
            for key_path, actual, expected, reason in counts.different
        ),
        *(f"- {name}, `{key}`: **not compared.** {reason}" for key, reason in not_compared.items()),
    ]


def parse_reports(page):
    reports = {}
    for line in page.partition(MARKER)[2].splitlines():
        if match := re.match(r"\| \[(.+?)\]|- (.+?), `", line):
            reports.setdefault(match[1] or match[2], []).append(line)
    return reports


def sum_counts(reports):
    """The totals of the table's four columns of numbers."""
    rows = [lines[0].replace(",", "").strip("| ").split(" | ")[1:] for lines in reports.values()]
    return [sum(int(row[column]) for row in rows) for column in range(4)]


def format_page(page, reports):
    rows = [reports[name][0] for name in sorted(reports)]
    total = f"| **Total** | {' | '.join(f'{n:,}' for n in sum_counts(reports))} |"
    items = [line for name in sorted(reports) for line in reports[name][1:]]
    lines = [page.partition(MARKER)[0] + MARKER, "", "## Counts", "", *TABLE_HEADER, *rows, total]
    return "\n".join([*lines, "", "## Known differences", "", *items]) + "\n"


class AgreementWriter:
    """Collects reports from all test processes, and replaces only those notebooks' lines."""

    def __init__(self, root):
        self.root, self.reports = root, {}

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed:
            self.reports |= dict(report.user_properties).get("agreement", {})

    def pytest_sessionfinish(self):
        path = self.root / "docs" / "agreement.md"
        page = path.read_text(encoding="utf-8")
        reports = {
            name: lines
            for name, lines in (parse_reports(page) | self.reports).items()
            if (self.root / "notebooks" / f"{name}.ipynb").exists()
        }
        path.write_text(format_page(page, reports), encoding="utf-8", newline="\n")
