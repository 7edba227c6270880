"""Builds and measures the API model: `python -m models.training.api_sequences train measure`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import torch

from models.training.api_sequences.ablation import Ablation
from models.training.api_sequences.examples import TrainingSet, held_out_examples
from models.training.api_sequences.exporting import export, load_exported
from models.training.api_sequences.fitting import fit
from models.training.api_sequences.measuring import bleu_table, model_answerer, relevance_table
from models.training.api_sequences.mining import UTILITIES, Miner
from models.training.api_sequences.network import Network
from models.training.api_sequences.retrieval import Bm25
from models.training.corpus import Corpus
from models.training.options import ROOT, add_folder_options, report_errors
from models.training.pages import replace_tables
from models.training.sheets import read_labels
from namelint.api_sequences.model import ApiModel
from namelint.api_sequences.vocabulary import LANGUAGES
from namelint.cli.common import parse_count
from namelint.languages.source import collect_rarely


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="python -m models.training.api_sequences")
    add = parser.add_argument
    add("stages", nargs="+", choices=("corpus", "train", "measure", "ablate"))
    add("--utilities", type=Path, default=UTILITIES, help="the list of further repositories")
    add("--mirrors", type=Path, help="a folder of bare copies named OWNER+NAME")
    add("--fresh", action="store_true", help="start from a new vocabulary and random weights")
    add("--steps", type=parse_count, default=2000)
    add("--rate", type=float, default=0.002, help="the highest learning rate")
    add("--idf-power", type=float, default=1.0, help="0 weighs all calls alike")
    add("--split", choices=("tune", "test"), default="test", help="what to measure on")
    add("--pairs", type=parse_count, default=600, help="pairs of each language to measure on")
    add("--unweighted", type=Path, help="models that were trained with --idf-power 0, to compare")
    add(
        "--names", type=parse_count, default=2000, help="names of each tidy repository to ablate on"
    )
    add("--table", type=Path, default=ROOT / "docs" / "api.md", help="the page to update")
    add_folder_options(parser)
    options = parser.parse_args(arguments)
    miner = Miner(Corpus(options.work, options.manifest), options.utilities)
    if "corpus" in options.stages:
        miner.corpus.gather(options.mirrors)
        miner.utilities.gather(options.mirrors)
    if "train" in options.stages:
        _train(miner, options)
    if "measure" in options.stages:
        replace_tables(options.table, _measure(miner, options))
    if "ablate" in options.stages:
        ablation, labels = Ablation(miner, options.models), read_labels(options.labels)
        for repository in miner.repositories("tune", "rough"):
            ablation.study(repository, labels, options.names)
        replace_tables(options.table, ablation.tables())


def _train(miner: Miner, options: Namespace) -> None:
    torch.manual_seed(0)
    network, steps = (None, 0) if options.fresh else load_exported(options.models)
    examples = TrainingSet(miner, network.vocabulary if network else None)
    network = network or Network(examples.vocabulary)
    fit(network, examples.weights, options.steps, options.rate, options.idf_power, seed=steps)
    facts = {"repositories": examples.repositories, "examples": len(examples.weights)}
    export(network, {**facts, "steps": steps + options.steps}, options.models)


def _measure(miner: Miner, options: Namespace) -> list[str]:
    answerers = {"the model": model_answerer(options.models)}
    if options.unweighted:
        answerers["without IDF weights"] = model_answerer(options.unweighted)
    weights = TrainingSet(miner, ApiModel(options.models).vocabulary).weights
    indexes = {language: Bm25(weights, language) for language in LANGUAGES}
    answerers["BM25"] = lambda words, language: indexes[language].search(words)
    return [
        relevance_table(answerers, options.split),
        bleu_table(answerers, held_out_examples(miner, options.split), options.pairs),
    ]


if __name__ == "__main__":
    collect_rarely()
    sys.exit(report_errors(main, sys.argv[1:]))
