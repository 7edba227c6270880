"""Plants the faults that are too rare in real code to be learned from labels alone."""

import random
from collections.abc import Iterator, Sequence

from namelint.evidence.opposites import OPPOSITES
from namelint.evidence.subject import Subject, Words
from namelint.paths.words import plural_of, singular_of
from namelint.rules.misleading import FETCHING_VERBS, QUESTION_WORDS

# Most names can take a stranger's name; a few are enough.
_RENAME_SHARE = 0.1
# A second name for a thing is usually a synonym of the first.
_SYNONYM_SHARE = 0.7


def plant_faults(
    subject: Subject, strangers: Sequence[str], generator: random.Random
) -> Iterator[tuple[set[str], Subject]]:
    """Yield the subject under false names, each with the classifiers that should object."""
    if subject.words and not subject.unfamiliar_words:
        for classifier, words in _false_names(subject, strangers, generator):
            if words != subject.words and subject.is_free(words):
                name = subject.spell(words)
                objectors = {classifier, "extreme"} if classifier == "opposite" else {classifier}
                yield objectors, Subject(subject.setting, subject.reading, subject.row, name)


def _false_names(
    subject: Subject, strangers: Sequence[str], generator: random.Random
) -> Iterator[tuple[str, Words]]:
    words = subject.words
    for index, word in enumerate(words):
        if word in OPPOSITES:
            yield "opposite", subject.replace_word(index, generator.choice(OPPOSITES[word][1]))
    if subject.symbol.kind == "function":
        if words[0] not in (*FETCHING_VERBS, "test", "on") and generator.random() < _RENAME_SHARE:
            yield "verb", subject.replace_word(0, "get")
        return
    singular = singular_of(words[-1])
    yield "number", (*words[:-1], plural_of(singular) if singular == words[-1] else singular)
    if generator.random() < _RENAME_SHARE and words[0] not in QUESTION_WORDS:
        yield "boolean", (generator.choice(QUESTION_WORDS), *words[-2:])
    if generator.random() < 3 * _RENAME_SHARE:
        synonyms = sorted(subject.setting.lexicon.notes.synonyms(singular))
        is_near = synonyms and generator.random() < _SYNONYM_SHARE
        other = generator.choice(synonyms if is_near else strangers)
        yield "consistency", (other if singular == words[-1] else plural_of(other),)
