"""Keeps the measured tables in the docs current."""

import re
from collections.abc import Sequence
from pathlib import Path

_TABLE = re.compile(r"(?:^\|.*\n)+", re.MULTILINE)


def replace_tables(page: Path, tables: Sequence[str]) -> None:
    """Put each table in place of the page's one that starts alike, else at its end; print them."""
    text = page.read_text("utf-8") if page.exists() else ""
    for table in tables:
        start = "|".join(table.split("|")[:3])
        old = next((found for found in _TABLE.findall(text) if found.startswith(start)), None)
        text = text.replace(old, table) if old else f"{text}\n{table}"
        print(table)
    page.write_text(text, "utf-8")
