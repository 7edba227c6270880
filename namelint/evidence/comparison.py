"""The evidence on whether another name is better than the present one."""

from collections.abc import Sequence
from math import exp, log1p

from namelint.evidence.abbreviations import abbreviates, is_short_for
from namelint.evidence.alternatives import Alternative
from namelint.evidence.subject import Evidence, is_filler
from namelint.evidence.usage import aliases_of
from namelint.paths.words import letters_of, singular_of


def compare(other: Alternative, rivals: Sequence[Alternative]) -> Evidence:
    """Return the evidence that an alternative is better than the present name."""
    subject, words = other.subject, other.words
    setting, lexicon = subject.setting, subject.setting.lexicon
    present, letters = letters_of("".join(subject.words)), "".join(words)
    singulars = {singular_of(word) for word in words}
    kept = [singular_of(word) in singulars for word in subject.telling_words]
    expanded = [
        any(
            is_short_for(short, words[at : at + size])
            for at in range(len(words))
            for size in (1, 2, 3)
        )
        for short in subject.unfamiliar_words
    ]
    meanings = [
        (rank, "_".join(phrase))
        for short in subject.words
        for rank, phrase in enumerate(lexicon.notes.meanings(short), 1)
    ]
    meant = [1 / rank for rank, phrase in meanings if phrase in "_".join(words)]
    standings = {lexicon.notes.standing(word) for word in words}
    expansions = [rival for rival in rivals if abbreviates(present, rival.words)]
    best_fit = max(rival.fit for rival in rivals)
    value = subject.symbol.value
    region = setting.region(subject.symbol)
    return {
        **{origin: other.origin == origin for origin in ("predicted", "expanded", "joined")},
        "fit": max(other.fit, -25),
        "prior": max(other.prior, -25),
        "lift": other.fit - other.prior,
        "bare_fit": max(other.bare_fit, -25),
        "bare_lift": other.bare_fit - other.prior,
        "bare_behind_best": min(max(rival.bare_fit for rival in rivals) - other.bare_fit, 20),
        "bare_ahead_of_present": max(-15, min(other.bare_fit - subject.bare_fit, 15)),
        "alias": words in aliases_of(subject.symbol),
        "ends_type": any(text[-len(words) :] == words for text in subject.type_words[:1]),
        "initials": "".join([word[0] for word in words]) == present,
        f"head={singular_of(words[-1])}": 1,
        f"value={value.type if value else ''}": 1,
        "behind_best": min(best_fit - other.fit, 20),
        "rank": log1p(sum([rival.fit > other.fit for rival in rivals])),
        "ahead_of_present": max(-15, min(other.fit - subject.fit, 15)),
        "present_lift": max(-12, min(subject.fit - subject.prior, 15)),
        "share_of_expansions": _share(other, expansions) if other in expansions else 0,
        "share_of_clear": _share(other, [rival for rival in rivals if rival.is_clear]),
        "best_fit": max(best_fit, -15),
        "attention": subject.reading.recalled.share_of(subject.row, other.name) ** 0.5,
        "same_initial": letters[0] == present[:1],
        "nearby_count": min(sum([words[-1] in text for text in subject.context_words]), 4),
        "first_nearby": words[0] in subject.nearby_words,
        "is_callee": words == subject.callee_words[-len(words) :],
        "present_filler": all(map(is_filler, subject.words)),
        "present_explained": any(rival.fit > -3 for rival in expansions),
        "field": subject.symbol.kind in ("field", "global"),
        "unpacking": subject.symbol.binding == "unpacking",
        "literal_value": value is not None and not value.children and not value.symbols,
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
        "spells_out_present": bool(present) and is_short_for(present, words),
        "listed_meaning": max(meant, default=0),
        "other_meaning": bool(meanings) and not meant,
        "present_guessable": "guessable" in map(lexicon.notes.standing, subject.words),
        "abbreviated": not standings <= {"", "term"},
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


def _share(other: Alternative, group: Sequence[Alternative]) -> float:
    return min(exp(other.fit) / (sum(exp(rival.fit) for rival in group) + 1e-3), 1)
