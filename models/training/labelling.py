"""Grows the judge's labels: `python -m models.training.labelling draw|merge FOLDER`."""

import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from models.training.corpus import Corpus, Repository
from models.training.dossiers import FITTING_SPLITS
from models.training.drawing import Draw
from models.training.options import add_folder_options, report_errors
from models.training.sampling import Project
from models.training.sheets import Question, read_answers, read_labels, write_labels, write_sheets
from namelint.languages.source import collect_rarely

SHEET_QUESTIONS = 200


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="python -m models.training.labelling")
    add = parser.add_argument
    add(
        "action", choices=("draw", "merge"), help="write sheets, or add their answers to the labels"
    )
    add("folder", type=Path, help="where the sheets go; keep it out of the repository")
    add("--by", choices=("spelling", "judge", "planting"), default="judge")
    add("--pool", type=int, default=3000, help="names to look at in each repository")
    add("--count", type=int, default=50, help="names to draw from each repository")
    add("--floor", type=float, default=0.3, help="the least confidence to draw")
    add("--seed", type=int, default=0)
    add_folder_options(parser)
    options = parser.parse_args(arguments)
    (draw if options.action == "draw" else merge)(options)


def draw(options: Namespace) -> None:
    known = {label.key: label for label in read_labels(options.labels)}
    repositories = Corpus(options.work, options.manifest).repositories(*FITTING_SPLITS)
    with ProcessPoolExecutor(initializer=collect_rarely) as pool:
        questions = [it for own in pool.map(partial(_draw, options), repositories) for it in own]
    fresh = [it for it in questions if it.label.key not in known or not known[it.label.key].rated()]
    write_sheets(fresh, options.folder, SHEET_QUESTIONS)
    print(f"{len(fresh)} questions in {options.folder}")


def _draw(options: Namespace, repository: Repository) -> list[Question]:
    project = Project.load(Corpus(options.work, options.manifest), repository)
    source = Draw(project, options.models, options.pool, options.count, options.seed)
    if options.by == "judge":
        return list(source.by_judge(options.floor))
    return list(source.planted() if options.by == "planting" else source.by_spelling())


def merge(options: Namespace) -> None:
    """Add the answers. A name that is labelled again keeps its stratum and takes the new verdict."""
    labels = {label.key: label for label in read_labels(options.labels)}
    for answer in read_answers(options.folder):
        first = labels.get(answer.key, answer)
        labels[answer.key] = replace(answer, stratum=first.stratum, weight=first.weight)
    write_labels(options.labels, [labels[key] for key in sorted(labels)])
    print(f"{len(labels)} labels in {options.labels}")


if __name__ == "__main__":
    sys.exit(report_errors(main, sys.argv[1:]))
