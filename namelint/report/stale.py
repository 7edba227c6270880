"""The baseline entries that a scan shows to be of no more use."""

import os
from collections.abc import Set
from pathlib import Path

from namelint.baseline import Entry
from namelint.checking import Check
from namelint.locations import display_path, project_root
from namelint.report.summary import Summary


def stale_entries(baseline: Set[Entry], check: Check, summary: Summary) -> list[Entry]:
    """Return the unmatched entries whose file is gone, or was checked whole under their rule."""
    root = project_root(Path.cwd())
    checked = {file.label for file in summary.files} - {it.path for it in summary.report.skipped}

    def is_stale(entry: Entry) -> bool:
        location = root / entry.path
        if display_path(location) in checked:
            return entry.rule in check.config.settings_for(location).rules
        return not os.path.lexists(location)

    return sorted(filter(is_stale, baseline - check.entries))
