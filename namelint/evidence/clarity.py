"""The evidence on whether a name is cryptic or vague."""

from collections.abc import Sequence
from itertools import pairwise
from math import log, log1p
from typing import get_args

from namelint.evidence.abbreviations import abbreviates
from namelint.evidence.fillers import GENERIC, PLACEHOLDERS, TEMPORARY
from namelint.evidence.subject import Evidence, Subject, Words, is_filler
from namelint.evidence.usage import usage_evidence
from namelint.languages import LANGUAGE_NAMES
from namelint.languages.scopes import Binding
from namelint.paths.words import letters_of, singular_of
from namelint.records import Kind

CONTEXT_PREFIX = "summary "

_COUNTERS = frozenset("ijk")
_AXES = frozenset("xyzwhuv")
_BASIC_TYPES = frozenset(
    """
    bool boolean byte char decimal double float int long number short str string uint var
    """.split()
)


def first_look(subject: Subject) -> Evidence:
    """Return the evidence that is cheap enough to gather on every doubtful name."""
    return {**_spelling(subject), **_place(subject), **_custom(subject)}


def second_look(subject: Subject, guesses: Sequence[str]) -> Evidence:
    """Add the predictor's view. `guesses` are the first words that it would give the name."""
    summary = subject.reading.inputs["summary"][subject.row]
    return {
        "fit": max(subject.fit, -25),
        "prior": max(subject.prior, -25),
        "lift": max(-12, min(subject.fit - subject.prior, 15)),
        # By the file's memory, a poor name that is repeated seems to fit.
        "bare_fit": max(subject.bare_fit, -25),
        "bare_lift": max(-12, min(subject.bare_fit - subject.prior, 15)),
        "memory_gain": max(-5, min(subject.fit - subject.bare_fit, 15)),
        # Do others write as tersely here?
        "terse_guesses": sum([(len(word) < 3) / rank for rank, word in enumerate(guesses[:20], 2)]),
        # The predictor's own summary of how the name is made and used.
        **{f"{CONTEXT_PREFIX}{index}": value for index, value in enumerate(summary.tolist())},
        **usage_evidence(subject),
    }


def _spelling(subject: Subject) -> Evidence:
    lexicon, name = subject.setting.lexicon, subject.name
    words = [word for word in subject.words if word.isalpha()] or [""]
    singulars = {singular_of(word) for word in words}
    letters = "".join(words)
    unfamiliar = subject.unfamiliar_words
    standings = {lexicon.notes.standing(word) or "unlisted" for word in unfamiliar or words}
    return {
        **{f"standing={standing}": 1 for standing in standings},
        "length": log1p(len(letters)),
        "one_letter": len(letters) == 1,
        "two_letters": len(letters) == 2,
        "words": min(len(words), 5),
        "telling_words": min(len(subject.telling_words), 3),
        "unfamiliar_share": len(unfamiliar) / len(words),
        "shortest_word": min(*map(len, words), 6),
        "rarest_word": log1p(min(map(lexicon.repositories, words))),
        "all_english": all(map(lexicon.is_english, words)),
        "compound": any(len(lexicon.split_compound(word)) > 1 for word in unfamiliar),
        "vowel_share": sum(map(letters.count, "aeiouy")) / (len(letters) + 1),
        "numbered": name[-1].isdigit(),
        "low_number": subject.words[-1] in ("0", "1", "2"),
        "technical_number": subject.words[-1] in ("8", "16", "32", "64", "128", "256", "512"),
        "large_number": subject.words[-1].isdigit() and len(subject.words[-1]) > 2,
        "digit_inside": any(word.isdigit() for word in subject.words[:-1]),
        "term_spread": log1p(lexicon.repositories("".join(subject.words))),
        "capital": name[0].isupper(),
        "underscore": name[0] == "_",
        "doubled_letter": len(letters) > 1 and len(set(letters)) == 1,
        "counter_letter": letters in _COUNTERS,
        "axis_letter": len(letters) < 3 and not _AXES.isdisjoint(letters),
        "placeholder": not singulars.isdisjoint(PLACEHOLDERS),
        "temporary": not singulars.isdisjoint(TEMPORARY),
        "temp_word": not singulars.isdisjoint(("tmp", "temp")),
        "flag_word": "flag" in words,
        "generic": not singulars.isdisjoint(GENERIC),
        "only_fillers": all(map(is_filler, words)),
        # The judge learns which common words and letters pass, and which do not.
        **{f"word={word}": 1 for word in singulars if word not in subject.telling_words},
        "builtin": name in subject.setting.source.language.builtins,
    }


def _place(subject: Subject) -> Evidence:
    symbol, setting, name = subject.symbol, subject.setting, subject.name
    region = setting.region(symbol)
    letters = letters_of("".join(subject.words))
    uses = symbol.occurrences
    lines = [setting.source.line_at(use.start) for use in uses]
    function = symbol.scope.nearest("function")
    value = symbol.value
    return {
        **{f"kind_{kind}": symbol.kind == kind for kind in get_args(Kind)},
        **{f"binding_{binding}": symbol.binding == binding for binding in get_args(Binding)},
        **{language: setting.source.language.name == language for language in LANGUAGE_NAMES},
        "test_file": setting.is_test,
        "span": log(min(subject.span, 200)),
        "uses": log(min(len(uses), 40)),
        "assignments": log1p(
            sum([use.field == "left" and "=" in use.parent.tokens for use in uses])
        ),
        "indexes": sum([use.field in ("index", "subscript") for use in uses]) / len(uses),
        "receiver": sum([use.field in ("object", "expression") for use in uses]) / len(uses),
        "operand": sum([use.parent.type.startswith("binary") for use in uses]) / len(uses),
        "returned": any(use.parent.type == "return_statement" for use in uses),
        "literal_value": value is not None and not value.children and not value.symbols,
        "boolean_value": value is not None and value.text.lower() in ("true", "false"),
        "typed": bool(subject.type_words),
        "basic_type": any(words[0] in _BASIC_TYPES for words in subject.type_words[:1]),
        "type_explains": _explains(letters, subject.type_words),
        "value_explains": _explains(letters, subject.value_words),
        "context_explains": _explains(letters, subject.context_words),
        "meaning_nearby": any(
            singular_of(phrase[-1]) in subject.nearby_words
            for word in subject.unfamiliar_words
            for phrase in setting.lexicon.notes.meanings(word)
        ),
        "mirrored": subject.words in subject.context_words,
        "words_nearby": sum([singular_of(word) in subject.nearby_words for word in subject.words])
        / len(subject.words),
        "in_prose": name in region.prose and name not in ("a", "A", "I"),
        "commented": lines[0] in setting.commented_lines,
        "line_mates": min(setting.declarations_on_line[lines[0]], 6),
        "region_lines": log1p(min(region.lines, 300)),
        "region_names": log1p(min(len(region.names), 60)),
        "region_terseness": region.terseness,
        "file_terseness": setting.terseness,
        "arithmetic": region.arithmetic**0.5,
        "numbers": region.numbers**0.5,
        "stem_family": min(region.stems[name[:-1]], 5) if len(name) > 1 else 0,
        "ending_family": min(region.endings[name[1:]], 5) if len(name) > 1 else 0,
        "unnumbered_sibling": name[-1].isdigit() and name.rstrip("0123456789_") in region.names,
        "next_letter_sibling": any(
            name[:-1] + chr(ord(name[-1]) + step) in region.names for step in (-1, 1)
        ),
        "foreignness": setting.foreignness,
        "longest_gap": log1p(
            min(max((end - start for start, end in pairwise(lines)), default=0), 60)
        ),
        "captured": any(use.scope.nearest("function") is not function for use in uses),
        "passed_on": sum([use.parent.type.startswith("argument") for use in uses]) / len(uses),
        "tested": any("condition" in (use.field, use.parent.field) for use in uses),
        "documented": bool(function.owner and function.owner.doc) or bool(symbol.doc),
        "parameters": min(len(function.owner.parameters), 8) if function.owner else 0,
        "line_density": log1p(len(setting.source.lines[lines[0] - 1].strip())),
        "value_is_call": bool(subject.callee_words),
        "copied_back": len(uses) == 2 and uses[1].field == "right" and "=" in uses[1].parent.tokens,
    }


def _custom(subject: Subject) -> Evidence:
    """Return how far the file and the project use this name and its doubtful words already."""
    setting, project, symbol = subject.setting, subject.setting.project, subject.symbol
    doubtful = subject.unfamiliar_words or subject.words
    return {
        "old_share": setting.old_share,
        "project_terseness": 3 * project.terseness**0.5,
        "file_name_uses": log1p(setting.vouchers_for_name(subject.name, symbol)),
        "file_word_uses": log1p(min(setting.vouchers_for_word(word, symbol) for word in doubtful)),
        "project_name_files": (project.files_with_name(subject.name) / (len(project) + 2)) ** 0.5,
        "project_name_uses": log1p(project.uses_of_name(subject.name)),
        "project_word_files": (min(map(project.files_with_word, doubtful)) / (len(project) + 2))
        ** 0.5,
    }


def _explains(letters: str, texts: Sequence[Words]) -> float:
    """Grade how plainly the name is short for one of these texts: `sb` for `StringBuilder`."""
    grade = 0.0
    for words in texts:
        if not words:
            continue
        initials = "".join([word[0] for word in words])
        if letters in words or letters in (initials, initials[1:]):
            return 1.0
        if any(word.startswith(letters) for word in words):
            grade = max(grade, 0.8 if words[-1].startswith(letters) else 0.5)
        elif grade < 0.4 and (abbreviates(letters, words) or abbreviates(letters, words[-1:])):
            grade = 0.4
    return grade
