"""A word that is a slip for one that fits the context.

A misspelt name is missed by every search for it, and spreads by completion. A word counts as a
slip when it is not in the dictionary, is a common misspelling or one keystroke from a word that
public code uses far more often, and the corrected name suits the code. Jargon, British spellings,
other languages and spellings that come from elsewhere in the project are left alone.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import log1p
from string import ascii_lowercase
from typing import TYPE_CHECKING

from namelint.evidence.subject import Charge, Evidence, Subject
from namelint.paths.words import singular_of
from namelint.rules.rule import Example, Rule

if TYPE_CHECKING:
    from namelint.evidence.lexicon import Lexicon

_LENGTHS = range(5, 25)
# The right word must be this many times as widespread as the slip.
_MIN_RATIO = 4
_MIN_REPOSITORIES = 6
_EDITS = ("swap", "double", "undouble", "vowel", "drop", "add", "replace")


def accuse(subject: Subject) -> Iterator[Charge]:
    lexicon = subject.setting.lexicon
    for index, word in enumerate(subject.words):
        is_unknown = len(word) in _LENGTHS and word.isalpha() and not lexicon.is_english(word)
        if is_unknown and not _is_cut_in_doubt(subject, index):
            for right, edit in _corrections(word, lexicon):
                yield Charge(
                    subject,
                    "spelling",
                    RULE.id,
                    f"`{word}` looks like a slip for `{right}`",
                    (word,),
                    _evidence(subject, word, right, edit),
                    [subject.replace_word(index, right)],
                    is_plain=lexicon.notes.is_slip(word),
                )


def _is_cut_in_doubt(subject: Subject, index: int) -> bool:
    """Recognise `FFmpeg` or `HANSgame`, whose last capital may belong to the word before."""
    word, before = subject.words[index], subject.words[index - 1][-1] if index else ""
    if not before.isalpha() or before.upper() + word.capitalize() not in subject.name:
        return False
    return any(map(subject.setting.lexicon.is_familiar, (word[1:], before + word)))


def _evidence(subject: Subject, word: str, right: str, edit: str) -> Evidence:
    setting, lexicon = subject.setting, subject.setting.lexicon
    is_nearby = singular_of(word) in subject.nearby_words
    # Neither its shape nor its repeated use excuses `ammount`.
    if lexicon.notes.is_slip(word):
        return {"common_slip": True, "slip_nearby": is_nearby}
    is_common = [
        lexicon.repositories(part) > 100 for part in (word[1:], word[:-1], word[2:], word[:-2])
    ]
    return {
        **{kind: edit == kind for kind in _EDITS},
        "length": min(len(word), 10),
        "word_spread": log1p(lexicon.repositories(word)),
        "right_spread": log1p(lexicon.repositories(right)),
        "same_start": word[0] == right[0],
        "same_end": word[-1] == right[-1],
        "compound": len(lexicon.split_compound(word)) > 1,
        "affixed": any(is_common[:2]),
        "long_affix": any(is_common[2:]),
        "inflected": lexicon.is_english(singular_of(word)),
        "word_nearby": is_nearby,
        "right_nearby": singular_of(right) in subject.nearby_words,
        "word_in_project": log1p(setting.project.files_with_word(word)),
        "right_in_project": log1p(setting.project.files_with_word(right)),
        "word_in_file": log1p(setting.vouchers_for_word(word, subject.symbol)),
        "other_unfamiliar": any(other != word for other in subject.unfamiliar_words),
        "english_company": any(other != word for other in subject.telling_words),
        "foreignness": setting.foreignness,
    }


@lru_cache(maxsize=4096)
def _corrections(word: str, lexicon: "Lexicon") -> list[tuple[str, str]]:
    """Return the likeliest dictionary words one edit away, each with the kind of slip."""
    if lexicon.notes.standing(word):
        meant = map("".join, lexicon.notes.meanings(word) if lexicon.notes.is_slip(word) else ())
        return [(right, "") for right in meant if lexicon.is_familiar(right)]
    floor = max(_MIN_REPOSITORIES, _MIN_RATIO * lexicon.repositories(word))
    found: dict[str, str] = {}
    for right, edit in _edits(word):
        if lexicon.is_english(right) and lexicon.repositories(right) >= floor:
            found.setdefault(right, edit)
    return sorted(found.items(), key=lambda entry: -lexicon.repositories(entry[0]))[:3]


def _edits(word: str) -> Iterator[tuple[str, str]]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        beside = head[-1:] + tail[:1]
        yield head + tail[1:2] + tail[:1] + tail[2:], "swap"
        # A doubled initial is more often a prefix, as in `pprice`.
        is_doubled = tail[:1] in (head[-1:], tail[1:2]) and cut > 1
        yield head + tail[1:], "double" if is_doubled else "add"
        for letter in ascii_lowercase:
            yield head + letter + tail, "undouble" if letter in beside else "drop"
            is_vowel = letter in "aeiouy" and tail[:1] in "aeiouy"
            yield head + letter + tail[1:], "vowel" if is_vowel else "replace"


RULE = Rule(
    "misspelt",
    __doc__,
    (
        Example(
            "cs",
            "recipeint",
            "recipient",
            """
            class Mailer {
                void Send(Message message, string recipeint) {
                    message.To.Add(recipeint);
                    client.Send(message);
                }
            }
            """,
        ),
    ),
    accuse,
)
