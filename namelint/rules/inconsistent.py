"""A second name for something that the surrounding code always calls by another.

When four functions call it `connection` and the fifth `channel`, the reader looks for a
difference that is not there. The rule needs at least two other declarations in the file that are
used alike and share one name. They must have the same type or come from the same call, unless the
two names are synonyms. A name that adds to the usual one, shortens it, or is explained by its own
code is left alone.
"""

from collections.abc import Iterator
from math import log, log1p

from namelint.evidence.abbreviations import abbreviates
from namelint.evidence.subject import Charge, Subject, is_filler
from namelint.paths.words import singular_of, split_words
from namelint.records import VARIABLE_KINDS
from namelint.rules.rule import Example, Rule

_MIN_WITNESSES = 2
_MIN_SHARE = 0.3
# The share of the declarations of this type and origin that have the usual name.
_MIN_AGREEMENT = 0.6


def accuse(subject: Subject) -> Iterator[Charge]:
    symbol, setting = subject.symbol, subject.setting
    if symbol.kind not in VARIABLE_KINDS or not subject.telling_words:
        return
    witnesses, share = subject.reading.recalled.likeliest(subject.row)
    if len(witnesses) < _MIN_WITNESSES or share < _MIN_SHARE:
        return
    usual = split_words(witnesses[0].name)
    shares_a_word = not {*map(singular_of, usual)}.isdisjoint(map(singular_of, subject.words))
    is_short_form = abbreviates("".join(subject.words), usual) or abbreviates(
        "".join(usual), subject.words
    )
    if shares_a_word or is_short_form or len("".join(usual)) < 3 or not subject.is_free(usual):
        return
    synonyms = setting.lexicon.notes.synonyms(singular_of(usual[-1]))
    is_synonym = len(subject.words) == 1 and singular_of(subject.words[0]) in synonyms
    origin = setting.origin_of(symbol)
    alike = [witness for witness in witnesses if origin and setting.origin_of(witness) == origin]
    agreement = len(alike) / max(setting.origin_counts[origin] - 1, 1)
    if not is_synonym and (len(alike) < _MIN_WITNESSES or agreement < _MIN_AGREEMENT):
        return
    evidence = {
        "synonym": is_synonym,
        "share": log(share / (1.001 - share)),
        "witnesses": log(min(len(witnesses), 12)),
        "alike": log1p(min(len(alike), 8)),
        "agreement": agreement,
        "same_value": any(
            setting.value_text(other) == setting.value_text(symbol) != "" for other in alike
        ),
        "namesakes": log1p(setting.name_counts[subject.name] - (subject.name == symbol.name)),
        "word_in_file": log1p(
            min(setting.other_uses_of_word(word, symbol) for word in subject.words)
        ),
        "in_project": log1p(setting.project.files_with_name(subject.name)),
        "words": min(len(subject.words), 3),
        "explained": any(singular_of(word) in subject.nearby_words for word in subject.words),
        "usual_explained": singular_of(usual[-1]) in subject.nearby_words,
        "usual_is_filler": all(map(is_filler, usual)),
        "parameter": symbol.kind == "parameter",
        "test_file": setting.is_test,
    }
    message = f"`{subject.name}` is called `{witnesses[0].name}` elsewhere in this file"
    yield Charge(subject, "consistency", RULE.id, message, subject.words, evidence, [usual])


RULE = Rule(
    "inconsistent",
    __doc__,
    (
        Example(
            "ts",
            "visit",
            "session",
            """
            export function addBook(book: Book) {
              const session = openSession();
              session.insert(book);
              session.commit();
            }

            export function dropBook(book: Book) {
              const session = openSession();
              session.delete(book);
              session.commit();
            }

            export function saveBook(book: Book) {
              const session = openSession();
              session.update(book);
              session.commit();
            }

            export function lendBook(book: Book) {
              const visit = openSession();
              visit.update(book);
              visit.commit();
            }
            """,
        ),
    ),
    accuse,
)
