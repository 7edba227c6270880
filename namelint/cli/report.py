"""Summarise the names of a whole codebase, and say where to start. Findings never fail it."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from namelint.baseline import format_baseline
from namelint.changes.project import Target
from namelint.changes.whole_files import parsed_files
from namelint.checking import Check
from namelint.cli.common import (
    add_checking_options,
    exit_status,
    finish_check,
    note_stale_entries,
    start_check,
)
from namelint.cli.streams import note, write_result
from namelint.evidence.lexicon import Lexicon
from namelint.locations import display_path, locate
from namelint.output.text import abridged, counted, skipped_notes
from namelint.predict.manifest import ModelFolder, models_folder
from namelint.records import Skipped
from namelint.report.progress import progress
from namelint.report.summary import Summary, json_summary, summarise
from namelint.report.survey import Survey
from namelint.report.terminal import full_summary


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", default=["."], metavar="PATH", help="files and folders (default: .)")
    add("--html", metavar="FILE", help="also write a page to explore, which works offline")
    add_checking_options(parser)
    add("--write-baseline", metavar="FILE", help="record the findings as accepted")


def execute(options: Namespace) -> int:
    check = start_check(options)
    summary = _scan(check, options.paths)
    note_stale_entries(check, options)
    if options.format in ("full", "json"):
        _write_summary(summary, check, options)
    else:
        # The other formats list findings, and have no place for a summary.
        finish_check(check, options, new_only=False, baseline_file=options.write_baseline)
    if options.html is not None:
        write_result(_page(summary, options.paths, options.device or "auto"), options.html)
        note(f"Wrote {options.html}")
    return exit_status(summary.report, failed=False)


def _scan(check: Check, paths: Sequence[str]) -> Summary:
    survey = Survey(Lexicon.load(ModelFolder(models_folder() / "judge").read("lexicon.npz")))

    def describe(target: Target | Skipped) -> str:
        path = target.path if isinstance(target, Skipped) else display_path(target.location)
        files, names = len(survey.names_by_file), sum(survey.names_by_file.values())
        return f"Reviewing: {counted(names, 'name')} in {counted(files, 'file')} so far, at {path}"

    with progress(
        survey.observe(parsed_files(paths, check.config.is_excluded)), describe
    ) as targets:
        check.add(targets)
    return summarise(check.report(), survey.names_by_file, survey.words.glossary())


def _write_summary(summary: Summary, check: Check, options: Namespace) -> None:
    if options.format == "json":
        write_result(json_summary(summary), options.output)
    else:
        write_result(full_summary(summary, None if options.output else sys.stdout), options.output)
    for line in skipped_notes(summary.report.skipped):
        note(line)
    if summary.report.device_note:
        note(summary.report.device_note)
    if check.baselined:
        note(f"{counted(check.baselined, 'finding')} hidden by the baseline")
    if options.write_baseline is not None:
        write_result(format_baseline(check.entries), options.write_baseline)
        note(f"Recorded {counted(len(check.entries), 'name')} in {options.write_baseline}")


def _page(summary: Summary, paths: Sequence[str], device: str) -> str:
    from namelint.report.details import gather_details
    from namelint.report.html import html_report, page_rows

    leading = [row[0] for row in page_rows(summary.report.findings)]
    with progress(
        enumerate(gather_details(leading, device), 1),
        lambda step: f"Weighing AST paths: {step[0]:,} of {len(leading):,} findings",
    ) as steps:
        details = dict(detail for _, detail in steps)
    title = abridged([locate(path).name or path for path in paths], 3)
    return html_report(summary, details, title)
