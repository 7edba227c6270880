"""Opens the shipped CRF and word2vec of a language, when they are first asked for."""

import io
from functools import cache
from pathlib import Path

import numpy as np

from namelint.languages import LANGUAGE_NAMES
from namelint.learners.crf import Crf
from namelint.learners.keys import KEY_VERSION
from namelint.learners.word2vec import Word2Vec
from namelint.predict.manifest import ModelFolder, models_folder
from namelint.predict.sessions import Graph

_BORROWED = {"typescript": "javascript"}
MODEL_LANGUAGES = tuple(name for name in LANGUAGE_NAMES if name not in _BORROWED)


def load_crf(language: str) -> Crf:
    return Crf(*open_model(models_folder() / "crf", language))


def load_word2vec(language: str) -> Word2Vec:
    return Word2Vec(*open_model(models_folder() / "word2vec", language))


@cache
def open_model(folder: Path, language: str) -> tuple[dict[str, np.ndarray], Graph]:
    model = ModelFolder(folder)
    model.require("key version", model.manifest.get("keys"), KEY_VERSION)
    for package in model.manifest.get("grammars", {}):
        model.require_grammar(package)
    stem = _BORROWED.get(language, language)
    tables = dict(np.load(io.BytesIO(model.read(f"{stem}.npz"))))
    return tables, Graph(model.read(f"{stem}.onnx"), threads=1)
