"""Review every name in some paths, or with no path, the names that are new since HEAD."""

from argparse import ArgumentParser, Namespace

from namelint.changes.changed_files import changed_files
from namelint.changes.comparison import Comparison, since_merge_base, uncommitted
from namelint.changes.git import Repository
from namelint.cli.common import (
    add_checking_options,
    finish_check,
    note_stale_entries,
    required_repository,
    start_check,
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--staged", action="store_true", help="only names new in the index")
    mode.add_argument("--base", metavar="REF", help="only names new since the merge base with REF")
    add_checking_options(parser)
    parser.add_argument(
        "--write-baseline", metavar="FILE", help="record the findings as accepted, and pass"
    )


def execute(options: Namespace) -> int:
    check = start_check(options)
    if comparison := _comparison(options):
        check.add(changed_files(comparison, options.paths, check.config.is_excluded))
    else:
        from namelint.changes.whole_files import whole_files

        check.add(whole_files(options.paths or ["."], check.config.is_excluded))
        note_stale_entries(check, options)
    return finish_check(
        check, options, new_only=comparison is not None, baseline_file=options.write_baseline
    )


def _comparison(options: Namespace) -> Comparison | None:
    if options.staged:
        return uncommitted(required_repository("--staged"), staged=True)
    if options.base is not None:
        return since_merge_base(required_repository("--base"), options.base)
    repository = None if options.paths else Repository.current()
    return uncommitted(repository, staged=False) if repository else None
