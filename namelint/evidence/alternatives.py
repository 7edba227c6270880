"""Other names for a doubtful one, and the evidence on whether each is better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log1p

from namelint.evidence.fillers import EMPTY_WORDS
from namelint.evidence.subject import Evidence, Subject, Words, abbreviates, is_filler
from namelint.paths.words import letters_of, singular_of
from namelint.predict.vocabulary import Vocabulary

_MAX_WORDS = 5
_EXPANSIONS_PER_WORD = 5
_MAX_BUILT = 20
_COMMON_WORDS = 3000
_FETCHING_VERBS = frozenset(
    """
    build calc calculate compute create fetch find generate get load make new parse read to
    """.split()
)


@dataclass(eq=False)
class Alternative:
    subject: Subject
    words: Words
    # How it was found: "predicted", "expanded", "joined" or "borrowed".
    origin: str
    fit: float = 0.0
    prior: float = 0.0

    @property
    def name(self) -> str:
        return self.subject.spell(self.words)

    @property
    def is_clear(self) -> bool:
        is_familiar = self.subject.setting.lexicon.is_familiar
        return all(map(is_familiar, self.words)) and not all(map(is_filler, self.words))


def gather_alternatives(subject: Subject, predicted: Sequence[Words]) -> list[Alternative]:
    """Return the legal names among the predictor's, and those built from the present name."""
    origins = dict.fromkeys(predicted, "predicted")
    for origin, built in (
        ("expanded", _expansions(subject, predicted)),
        ("borrowed", _borrowings(subject)),
        ("joined", _joinings(subject, predicted)),
    ):
        for words in built:
            is_sound = 0 < len(words) <= _MAX_WORDS and len(set(words)) == len(words)
            if is_sound and len(origins) < len(predicted) + _MAX_BUILT:
                origins.setdefault(words, origin)
    by_name = {
        subject.spell(words): Alternative(subject, words, origin)
        for words, origin in origins.items()
        if words != subject.words and not _is_empty(words)
    }
    legal = subject.setting.taken_names.legal_among(list(by_name), subject.symbol)
    return [by_name[name] for name in legal]


def _is_empty(words: Words) -> bool:
    """Recognise what would be cryptic or vague itself."""
    is_placeholder = not EMPTY_WORDS.isdisjoint(words)
    return len("".join(words)) < 3 or words[-1] in ("1", "2", "3") or is_placeholder


def _expansions(subject: Subject, predicted: Sequence[Words]) -> Iterator[Words]:
    """Spell out each abbreviation, from the predictions, the code around it, or common words."""
    lexicon = subject.setting.lexicon
    phrases = [
        words[start : start + length]
        for words in [*predicted[:5], *subject.context_words]
        for length in (1, 2, 3)
        for start in range(len(words) - length + 1)
    ]
    options = {}
    for index, short in enumerate(subject.words):
        if short.isalpha() and not (lexicon.is_english(short) and len(short) > 3):
            common = _common_words(subject.reading.vocabulary).get(short[0], [])
            found = [
                phrase
                for phrase in dict.fromkeys([*phrases, *(common if len(short) > 1 else ())])
                if _is_short_for(short, phrase) and all(map(lexicon.is_english, phrase))
            ]
            if len(halves := lexicon.split_compound(short)) > 1:
                found.insert(0, halves)
            options[index] = found[
                : _EXPANSIONS_PER_WORD if short in subject.unfamiliar_words else 1
            ]
    yield tuple(
        word
        for index, short in enumerate(subject.words)
        for word in (
            options[index][0]
            if options.get(index) and short in subject.unfamiliar_words
            else [short]
        )
    )
    for index, found in options.items():
        yield from (subject.replace_word(index, *phrase) for phrase in found)


def _is_short_for(short: str, phrase: Words) -> bool:
    """Tell whether each word of the phrase lends `short` its initial, and perhaps more."""
    if len(phrase) == 1:
        return abbreviates(short, phrase)
    return any(
        (short[:cut] == phrase[0] or abbreviates(short[:cut], phrase[:1]))
        and ((short[cut:],) == phrase[1:] or _is_short_for(short[cut:], phrase[1:]))
        for cut in range(1, len(short) if short[0] == phrase[0][0] else 0)
    )


@cache
def _common_words(vocabulary: Vocabulary) -> dict[str, list[Words]]:
    by_initial: dict[str, list[Words]] = {}
    for word in vocabulary.words[:_COMMON_WORDS]:
        by_initial.setdefault(word[0], []).append((word,))
    return by_initial


def _borrowings(subject: Subject) -> Iterator[Words]:
    """Name it after its value or type: `get_due_date()` gives `due_date`."""
    for words in [*subject.type_words[-1:], *subject.value_words[:4]]:
        if len(words) > 1 and all(word.isalpha() for word in words):
            yield words[1:] if words[0] in _FETCHING_VERBS or len(words[0]) == 1 else words


def _joinings(subject: Subject, predicted: Sequence[Words]) -> Iterator[Words]:
    """Keep the present name's words, and add what the predictor knows."""
    kept = subject.telling_words or tuple(filter(subject.setting.lexicon.is_english, subject.words))
    for words in predicted[:4] if kept else ():
        if len("".join(words)) > 2:
            yield (*words, *kept)
            yield (*kept, *words)


def compare(other: Alternative, rivals: Sequence[Alternative]) -> Evidence:
    """Return the evidence that an alternative is better than the present name."""
    subject, words = other.subject, other.words
    setting, lexicon = subject.setting, subject.setting.lexicon
    present, letters = letters_of("".join(subject.words)), "".join(words)
    singulars = {singular_of(word) for word in words}
    kept = [singular_of(word) in singulars for word in subject.telling_words]
    expanded = [
        any(
            _is_short_for(short, words[at : at + size])
            for at in range(len(words))
            for size in (1, 2, 3)
        )
        for short in subject.unfamiliar_words
    ]
    best_fit = max(rival.fit for rival in rivals)
    region = setting.region(subject.symbol)
    return {
        **{origin: other.origin == origin for origin in ("predicted", "expanded", "joined")},
        "fit": max(other.fit, -25),
        "prior": max(other.prior, -25),
        "lift": other.fit - other.prior,
        "behind_best": min(best_fit - other.fit, 20),
        "rank": log1p(sum([rival.fit > other.fit for rival in rivals])),
        "ahead_of_present": max(-15, min(other.fit - subject.fit, 15)),
        "present_lift": max(-12, min(subject.fit - subject.prior, 15)),
        "best_fit": max(best_fit, -15),
        "attention": subject.reading.recalled.share_of(subject.row, other.name) ** 0.5,
        "same_initial": letters[0] == present[:1],
        "nearby_count": min(sum([words[-1] in text for text in subject.context_words]), 4),
        "first_nearby": words[0] in subject.nearby_words,
        "is_callee": words == subject.callee_words[-len(words) :],
        "present_filler": all(map(is_filler, subject.words)),
        "present_explained": any(
            abbreviates(present, rival.words) and rival.fit > -3 for rival in rivals
        ),
        "field": subject.symbol.kind in ("field", "global"),
        "unpacking": subject.symbol.binding == "unpacking",
        "arithmetic": region.arithmetic**0.5,
        "words": len(words),
        "length": log1p(len(letters)),
        "longer": log1p(len(letters)) - log1p(len(present)),
        "clear": other.is_clear,
        "all_english": all(map(lexicon.is_english, words)),
        "rarest_word": log1p(min(map(lexicon.repositories, words))),
        "filler_share": sum(map(is_filler, words)) / len(words),
        "numbered": words[-1].isdigit(),
        "abbreviated_by_present": abbreviates(present, words),
        "starts_with_present": letters.startswith(present),
        "spells_out_present": bool(present) and _is_short_for(present, words),
        "same_letters": letters == present,
        "expands_words": sum(expanded) / len(expanded) if expanded else 0,
        "keeps_unfamiliar": any(word in words for word in subject.unfamiliar_words),
        "drops_telling": kept.count(False),
        "keeps_telling": kept.count(True),
        "same_number": (singular_of(words[-1]) == words[-1])
        == (singular_of(subject.words[-1]) == subject.words[-1]),
        "present_length": log1p(len(present)),
        "present_words": min(len(subject.words), 4),
        "present_unfamiliar": len(subject.unfamiliar_words) / len(subject.words),
        "present_numbered": subject.words[-1].isdigit(),
        "words_nearby": len(singulars & subject.nearby_words) / len(singulars),
        "whole_nearby": words in subject.context_words,
        "from_value": any(singulars <= set(map(singular_of, text)) for text in subject.value_words),
        "from_type": any(singulars <= set(text) for text in subject.type_words),
        "like_sibling": any(
            letters in letters_of(name) for name in region.names if name != subject.name
        )
        if len(region.names) < 100
        else 0,
        "file_uses": log1p(setting.name_counts[other.name]),
        "project_files": log1p(setting.project.files_with_name(other.name)),
        "function": subject.symbol.kind in ("function", "class"),
        "parameter": subject.symbol.kind == "parameter",
        "loop": subject.symbol.binding in ("loop", "inline"),
        "agreement": sum(
            [exp(rival.fit) for rival in rivals if singulars & set(map(singular_of, rival.words))]
        ),
    }
