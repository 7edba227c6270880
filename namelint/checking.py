"""Sends files to be reviewed, and gathers what is found."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from namelint.baseline import Entry
from namelint.config import Config
from namelint.jobs import Job, Result
from namelint.locations import display_path, project_root, relative_path
from namelint.output.text import device_note
from namelint.records import Finding, Report, Skipped
from namelint.scheduling import Scheduler

if TYPE_CHECKING:
    from namelint.changes.project import Target, WholeFile


class Check:
    def __init__(
        self,
        config: Config,
        baseline: frozenset[Entry] = frozenset(),
        device: str | None = None,
        max_workers: int | None = None,
    ) -> None:
        self.config = config
        # Whether a finding is at or above its file's `fail-on` level.
        self.failed = False
        # Every finding, those that the baseline hides included.
        self.entries: set[Entry] = set()
        self.baselined = 0
        self._baseline = baseline
        self._device = device
        self._scheduler = Scheduler(device or "auto", max_workers)
        self._root = project_root(Path.cwd())
        self._findings: list[Finding] = []
        self._skipped: set[Skipped] = set()
        self._fully_parsed: set[Path] = set()
        self._files = self._names = 0

    def add(
        self, targets: Iterable["Target | WholeFile | Skipped"], *, advisory: bool = False
    ) -> None:
        """Check these files. Advisory findings are warnings, and never fail the run."""
        with closing(self._scheduler.run(self._jobs(targets))) as results:
            for result in results:
                self._count(result)
                self._add_findings(result, advisory)

    def report(self) -> Report:
        findings = sorted(self._findings, key=lambda it: (it.path, it.line, it.column))
        skipped = sorted(self._skipped, key=lambda it: (it.path, it.reason))
        report = Report(tuple(findings), self._files, self._names, tuple(skipped))
        if used := self._scheduler.used:
            note = device_note(used.name, used.problem, is_asked=self._device is not None)
            return replace(report, device=used.name, device_note=note)
        return report

    def stale_entries(self) -> list[Entry]:
        """After a check of whole files, return the baseline entries that are of no more use."""

        def is_stale(entry: Entry) -> bool:
            location = self._root / entry.path
            if location in self._fully_parsed:
                return entry.rule in self.config.settings_for(location).rules
            return not os.path.lexists(location)

        return sorted(filter(is_stale, self._baseline - self.entries))

    def _jobs(self, targets: Iterable["Target | WholeFile | Skipped"]) -> Iterator[Job]:
        for target in targets:
            if isinstance(target, Skipped):
                self._skipped.add(target)
            else:
                yield from self._job_for(target)

    def _job_for(self, target: "Target | WholeFile") -> Iterator[Job]:
        from namelint.changes.project import WholeFile

        location = target.location
        if isinstance(target, WholeFile):
            settings = self.config.settings_for(location)
            yield Job(location, target.path, target.content, target.neighbours(), settings)
        elif target.symbols:
            source, settings = target.source, self.config.settings_for(location)
            job = Job(location, source.path, source.content, target.neighbours(), settings)
            offsets = frozenset(symbol.leaf.start for symbol in target.symbols)
            yield replace(job, new_offsets=offsets if target.is_change else None, parsed=source)
        else:
            self._count(Result(location, 0, target.source.describe_damage()))

    def _count(self, result: Result) -> None:
        if result.names is not None:
            self._files += 1
            self._names += result.names
        if result.damage:
            self._skipped.add(Skipped(display_path(result.location), result.damage))
        else:
            self._fully_parsed.add(result.location)

    def _add_findings(self, result: Result, advisory: bool) -> None:
        shown, path = display_path(result.location), relative_path(result.location, self._root)
        settings = self.config.settings_for(result.location)
        for finding, scope in result.findings:
            entry = Entry(path, scope, finding.name, finding.rule)
            self.entries.add(entry)
            if entry in self._baseline:
                self.baselined += 1
            else:
                level = "warning" if advisory else finding.level
                self._findings.append(replace(finding, path=shown, level=level))
                self.failed |= not advisory and settings.fails_on(level)
