"""The page that a GitHub Actions run shows for a step.

It is all HTML blocks with no blank line inside, where Markdown has no meaning. That leaves one
kind of escaping to get right.
"""

import html
import os
from bisect import bisect_right
from itertools import accumulate
from urllib.parse import quote

from namelint.output.text import counted, printable, quoted_suggestions, worst_first
from namelint.records import Finding, Report

# GitHub drops a summary of over 1 MiB whole.
_FINDING_BYTES, _SKIPPED_BYTES = 900_000, 100_000


def step_summary(report: Report, remarks: list[str], files_url: str) -> str:
    """`files_url` is the address of the checked commit's files."""
    findings = [_cells(finding, files_url) for finding in worst_first(report.findings)]
    skipped = [[_code(file.path), _prose(file.reason)] for file in report.skipped]
    return (
        summary_heading(remarks)
        + _table(["level", "place", "rule", "finding", "consider"], findings, _FINDING_BYTES)
        + _table(["skipped", "reason"], skipped, _SKIPPED_BYTES)
    )


def summary_heading(remarks: list[str]) -> str:
    return "<h2>namelint</h2>\n\n" + "".join(f"<p>{_prose(it)}</p>\n\n" for it in remarks)


def _cells(finding: Finding, files_url: str) -> list[str]:
    url = f"{files_url}/{quote(os.fsencode(finding.path))}#L{finding.line}"
    return [
        finding.level,
        f'<a href="{html.escape(url)}">{_code(f"{finding.path}:{finding.line}")}</a>',
        finding.rule,
        _prose(finding.message),
        _prose(quoted_suggestions(finding)),
    ]


def _table(headings: list[str], cells: list[list[str]], most_bytes: int) -> str:
    if not cells:
        return ""
    rows = [_row("td", row) for row in cells]
    shown = bisect_right(list(accumulate(len(row.encode()) for row in rows)), most_bytes)
    table = f"<table>\n{_row('th', headings)}{''.join(rows[:shown])}</table>\n\n"
    if left_out := len(rows) - shown:
        table += f"<p>This page has no room for {counted(left_out, 'row')}; see the log.</p>\n\n"
    return table


def _row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>\n"


def _prose(text: str) -> str:
    """Escape a sentence, and show what it has between backticks as code."""
    parts = enumerate(text.split("`"))
    return "".join(_code(part) if index % 2 else _escape(part) for index, part in parts)


def _code(text: str) -> str:
    return f"<code>{_escape(text)}</code>"


def _escape(text: str) -> str:
    return html.escape(printable(text))
