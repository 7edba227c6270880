"""A word that is a slip for one that fits the context.

A misspelt name is missed by every search for it, and spreads by completion. A word counts as a
slip when it is not in the dictionary, is a common misspelling or one keystroke from a word that
public code uses far more often, and the corrected name suits the code. Jargon, British spellings,
other languages and spellings that come from elsewhere in the project are left alone.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import log1p

from namelint.evidence.slips import corrections, shape_of_slip
from namelint.evidence.subject import Charge, Evidence, Subject
from namelint.paths.words import singular_of
from namelint.rules.rule import Example, Rule


def accuse(subject: Subject) -> Iterator[Charge]:
    lexicon = subject.setting.lexicon
    for index, word in enumerate(subject.words):
        for right in corrections(word, lexicon):
            if not _is_cut_in_doubt(subject, index) and not _is_half_a_word(subject, index):
                yield Charge(
                    subject,
                    "spelling",
                    RULE.id,
                    f"`{word}` looks like a slip for `{right}`",
                    (word,),
                    _evidence(subject, word, right),
                    [subject.replace_word(index, right)],
                    is_plain=lexicon.notes.is_slip(word),
                )


def _is_cut_in_doubt(subject: Subject, index: int) -> bool:
    """Recognise `FFmpeg` or `HANSgame`, whose last capital may belong to the word before."""
    word, before = subject.words[index], subject.words[index - 1][-1] if index else ""
    if not before.isalpha() or before.upper() + word.capitalize() not in subject.name:
        return False
    return any(map(subject.setting.lexicon.is_familiar, (word[1:], before + word)))


def _is_half_a_word(subject: Subject, index: int) -> bool:
    """Recognise `adjustMent`, whose letters are right."""
    pairs = pairwise(subject.words[max(index - 1, 0) : index + 2])
    return any(subject.setting.lexicon.is_english(first + second) for first, second in pairs)


def _evidence(subject: Subject, word: str, right: str) -> Evidence:
    setting, lexicon = subject.setting, subject.setting.lexicon
    is_nearby = singular_of(word) in subject.nearby_words
    # Neither its shape nor its repeated use excuses `ammount`.
    if lexicon.notes.is_slip(word):
        return {"common_slip": True, "slip_nearby": is_nearby, "short_slip": len(word) < 6}
    return {
        **shape_of_slip(word, right, lexicon),
        "whole_name": len(subject.words) == 1,
        "short_word": len(word) < 6,
        "capitals": subject.name.isupper(),
        "word_nearby": is_nearby,
        "right_nearby": singular_of(right) in subject.nearby_words,
        "word_in_project": log1p(setting.project.files_with_word(word)),
        "right_in_project": log1p(setting.project.files_with_word(right)),
        "word_in_file": log1p(setting.vouchers_for_word(word, subject.symbol)),
        "other_unfamiliar": any(other != word for other in subject.unfamiliar_words),
        "english_company": any(other != word for other in subject.telling_words),
        "foreignness": setting.foreignness,
    }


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
