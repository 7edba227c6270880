"""Measures the renamer: `python -m models.training.renaming share|rewrite|bytecode`."""

import re
import subprocess
import sys
import tempfile
import zipfile
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from pathlib import Path

from models.training.corpus import Corpus
from models.training.options import add_folder_options, report_errors
from models.training.sampling import Project
from namelint.changes.whole_files import whole_files
from namelint.errors import NamelintError
from namelint.languages.source import SourceFile, collect_rarely
from namelint.records import Skipped
from namelint.rename.document import Document
from namelint.rename.other_files import ProjectText
from namelint.rename.planning import Renames, plan_renames
from namelint.rename.plans import edits_of

# A captured local's field, and the method of a serialisable lambda, are named after variables.
_SYNTHETIC_NAME = re.compile(r"val\$[\w$]+|(?<=lambda\$)(\w+\$)[0-9a-f]{5,8}(?=\$)")
_CONSTANT_INDEX = re.compile(r"#\d+(,\s+\d+)?\s*")


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="python -m models.training.renaming")
    commands = parser.add_subparsers(required=True)
    share = commands.add_parser("share", help="the share of a split's locals that can be renamed")
    share.add_argument("--split", default="test")
    share.add_argument("--names", type=int, default=4000, help="declared names per repository")
    share.add_argument("--seed", type=int, default=0)
    add_folder_options(share)
    share.set_defaults(run=_share)
    rewrite = commands.add_parser("rewrite", help="give every local in a folder a fresh name")
    rewrite.add_argument("folder", type=Path)
    rewrite.add_argument("--all", action="store_true", help="parameters and functions too")
    rewrite.set_defaults(run=_rewrite)
    bytecode = commands.add_parser("bytecode", help="compare two folders of Java class files")
    bytecode.add_argument("folders", type=Path, nargs=2)
    bytecode.set_defaults(run=_bytecode)
    options = parser.parse_args(arguments)
    collect_rarely()
    options.run(options)


def fresh_renames(source: SourceFile, project: ProjectText, kinds: tuple[str, ...]) -> Renames:
    """Number each name. Its sigil and the case of its first letter can matter, so they stay."""
    symbols = [symbol for symbol in source.symbols if symbol.kind in kinds]
    wishes = [(symbol, f"{symbol.name.strip('@')}Fresh{n}") for n, symbol in enumerate(symbols)]
    return plan_renames(source, project, wishes)


def _share(options: Namespace) -> None:
    corpus = Corpus(options.work, options.manifest)
    outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for repository in corpus.repositories(options.split):
        with tempfile.TemporaryDirectory() as folder:
            with zipfile.ZipFile(corpus.archive(repository)) as archive:
                archive.extractall(folder)
            project = ProjectText(Path(folder))
            for source in Project.load(corpus, repository).sample(options.names, options.seed):
                renames = fresh_renames(source, project, ("local",))
                outcomes[repository.language][""] += len(renames.plans)
                outcomes[repository.language].update(map(_kind_of, renames.refusals.values()))
    outcomes["all"] = sum(outcomes.values(), Counter())
    for language, counts in outcomes.items():
        total, renamed = counts.total(), counts.pop("")
        print(f"{language}: {renamed:,} of {total:,} locals ({renamed / total:.1%})")
        for reason, count in counts.most_common(3):
            print(f"  {count:,} refused: {reason}")


def _kind_of(refusal: str) -> str:
    return re.sub(r"`[^`]*`", "...", refusal.partition(" (line ")[0])


def _rewrite(options: Namespace) -> None:
    kinds = ("local", "parameter", "function") if options.all else ("local",)
    project = ProjectText(options.folder.resolve())
    renamed: Counter[str] = Counter()
    refused: Counter[str] = Counter()
    for file in whole_files([str(options.folder)], lambda _: False):
        if not isinstance(file, Skipped):
            document = Document.open(file.location, lambda _: project)
            renames = fresh_renames(document.source, project, kinds)
            if renames.plans:
                document.save(edits_of(renames.plans))
            renamed.update(plan.symbol.kind for plan in renames.plans)
            refused.update(symbol.kind for symbol in renames.refusals)
    for kind in kinds:
        print(f"{kind}: {renamed[kind]:,} renamed, {refused[kind]:,} refused")


def _bytecode(options: Namespace) -> None:
    before, after = (
        {path.relative_to(folder): path for path in folder.rglob("*.class")}
        for folder in options.folders
    )
    if not before or before.keys() != after.keys():
        raise NamelintError("the folders must hold the same class files")
    changed = [name for name in before if before[name].read_bytes() != after[name].read_bytes()]
    different = [name for name in changed if _listing(before[name]) != _listing(after[name])]
    print(f"{len(before) - len(changed):,} of {len(before):,} class files are identical")
    print(f"{len(changed) - len(different):,} differ only in synthetic names")
    if different:
        raise NamelintError(f"these differ: {', '.join(map(str, different))}")


def _listing(class_file: Path) -> str:
    command = ["javap", "-p", "-c", "-constants", str(class_file)]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    numbers: dict[str, int] = {}
    return _SYNTHETIC_NAME.sub(
        lambda match: f"synthetic{numbers.setdefault(match[0], len(numbers))}",
        _CONSTANT_INDEX.sub("", listing),
    )


if __name__ == "__main__":
    sys.exit(report_errors(main, sys.argv[1:]))
