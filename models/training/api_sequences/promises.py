"""Does a function's name promise one kind of calls, while its body makes another?"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.training.api_sequences.examples import MAX_WORDS, Calls, telling_calls
from namelint.api_sequences.model import MAX_CALLS, ApiModel, Reading
from namelint.api_sequences.words import query_words
from namelint.paths.words import split_words

# Verbs of one kind may stand for each other. The first of each kind is tried as a rival.
VERB_KINDS = [
    kind.split()
    for kind in (
        "get find fetch retrieve lookup compute calculate", "read load", "write save store dump",
        "print show display", "delete remove clear", "create build make generate", "add append",
        "set update", "parse decode", "format encode", "is has check validate", "open connect",
        "close stop", "start run execute", "send", "copy", "sort", "wait",
    )
]  # fmt: skip
KIND_OF = {verb: kind for kind in VERB_KINDS for verb in kind}
_SHOWN_CALLS = 3


class Breach(NamedTuple):
    # How much likelier the calls are under the rival verb, as a natural logarithm.
    margin: float
    rival: str
    message: str


def weigh_promise(model: ApiModel, language: str, name: str, calls: Calls) -> Breach | None:
    """Return the strongest case against a name's verb; None if it has none, or no known call."""
    verb, *rest = split_words(name) or [""]
    library, vocabulary = model.vocabulary.libraries[language], model.vocabulary
    made = [call for call in telling_calls(calls) if call in library.ids][:MAX_CALLS]
    if verb not in KIND_OF or not made:
        return None
    tried = dict.fromkeys([verb, *(kind[0] for kind in VERB_KINDS)])
    verbs = [it for it in tried if vocabulary.known(query_words(it))]
    is_rival = np.array([KIND_OF[it] is not KIND_OF[verb] for it in verbs], bool)
    if verb not in verbs or not is_rival.any():
        return None
    subject = vocabulary.known(query_words(" ".join(rest)))[: MAX_WORDS - 1]
    reading = Reading(model, [(*query_words(it), *subject) for it in verbs], language)
    scores = reading.log_probabilities([[library.ids[call] for call in made]] * len(verbs))
    best = int(np.where(is_rival, scores, -np.inf).argmax())
    margin = float(scores[best] - scores[~is_rival].max())
    rarest = sorted(made, key=library.ids.__getitem__)[-_SHOWN_CALLS:]
    return Breach(margin, verbs[best], _describe(name, verbs[best], sorted(rarest, key=made.index)))


def _describe(name: str, rival: str, calls: Sequence[str]) -> str:
    listed = ", ".join(f"`{call}`" for call in calls)
    return f"`{name}` says `{split_words(name)[0]}`, but calls {listed}, as `{rival}` would"
