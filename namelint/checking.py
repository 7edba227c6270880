"""Takes files through the reviewer one at a time, and gathers what it finds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from namelint.baseline import Entry
from namelint.config import Config
from namelint.inline_ignores import without_ignored
from namelint.locations import display_path, project_root, relative_path
from namelint.records import Finding, Report, Skipped
from namelint.settings import Settings

if TYPE_CHECKING:
    from namelint.changes.project import Target
    from namelint.review import Reviewer


class Check:
    def __init__(self, config: Config, baseline: frozenset[Entry] = frozenset()) -> None:
        self.config = config
        # Whether a finding is at or above its file's `fail-on` level.
        self.failed = False
        # Every finding, those that the baseline hides included.
        self.entries: set[Entry] = set()
        self.baselined = 0
        self._baseline = baseline
        self._root = project_root(Path.cwd())
        self._findings: list[Finding] = []
        self._skipped: set[Skipped] = set()
        self._files = self._names = 0

    def add(self, targets: Iterable["Target | Skipped"], *, advisory: bool = False) -> None:
        """Check these files. Advisory findings are warnings, and never fail the run."""
        for target in targets:
            if isinstance(target, Skipped):
                self._skipped.add(target)
                continue
            path = display_path(target.location)
            self._files += 1
            self._names += len(target.symbols)
            if damage := target.source.describe_damage():
                self._skipped.add(Skipped(path, damage))
            if not target.symbols:
                continue
            settings = self.config.settings_for(target.location)
            for finding in self._outside_baseline(self._review(target, settings), target):
                level = "warning" if advisory else finding.level
                self._findings.append(replace(finding, path=path, level=level))
                self.failed |= not advisory and settings.fails_on(level)

    def report(self) -> Report:
        findings = sorted(self._findings, key=lambda it: (it.path, it.line, it.column))
        skipped = sorted(self._skipped, key=lambda it: (it.path, it.reason))
        return Report(tuple(findings), self._files, self._names, tuple(skipped))

    @cached_property
    def _reviewer(self) -> "Reviewer":
        from namelint.languages.source import collect_rarely
        from namelint.review import Reviewer

        collect_rarely()
        return Reviewer()

    def _review(self, target: "Target", settings: Settings) -> Iterator[Finding]:
        from namelint.review import Policy, Request

        new_symbols = target.symbols if target.is_change else ()
        request = Request(target.source, target.symbols, target.neighbours(), new_symbols)
        policy = Policy(settings.rules, settings.vocabulary, settings.min_confidence)
        return without_ignored(self._reviewer.review(request, policy), target.source)

    def _outside_baseline(self, findings: Iterable[Finding], target: "Target") -> Iterator[Finding]:
        from namelint.changes.declarations import scope_name

        path = relative_path(target.location, self._root)
        scopes = {
            (target.source.line_at(symbol.leaf.start), symbol.name): symbol.scope
            for symbol in reversed(target.symbols)
        }
        for finding in findings:
            scope = scope_name(scopes[finding.line, finding.name])
            entry = Entry(path, scope, finding.name, finding.rule)
            self.entries.add(entry)
            if entry in self._baseline:
                self.baselined += 1
            else:
                yield finding
