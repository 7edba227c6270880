"""A name that says nothing, where the code shows what the thing is.

Placeholders (`foo`, `thing`), `temp`, `flag`, and numbered names (`button13`) make the reader
work out what the author already knew. A general name for a general thing is left alone: `value`
in a cache, `result` in a short function, `tmp` in a swap.
"""

from collections.abc import Iterator

from namelint.evidence.fillers import PLACEHOLDERS, TEMPORARY
from namelint.evidence.subject import CLARITY, Charge, Subject, is_filler
from namelint.rules.rule import Rule

_EMPTY_ANYWHERE = PLACEHOLDERS | (TEMPORARY - {"new", "test", "other", "this"}) | {"flag"}


def accuse(subject: Subject) -> Iterator[Charge]:
    # Abbreviations are the `cryptic` rule's.
    if not all(map(is_filler, subject.unfamiliar_words)):
        return
    fillers = tuple(filter(is_filler, subject.words))
    empty = tuple(word for word in fillers if word in _EMPTY_ANYWHERE)
    if fillers and not subject.telling_words:
        message = f"`{subject.name}` says nothing of what it {subject.verb}"
        yield Charge(subject, CLARITY, RULE.id, message, fillers)
    elif subject.words[-1].isdigit():
        message = f"only a number sets `{subject.name}` apart"
        yield Charge(subject, CLARITY, RULE.id, message, subject.words[-1:])
    elif empty:
        message = f"`{empty[0]}` in `{subject.name}` tells the reader nothing"
        yield Charge(subject, CLARITY, RULE.id, message, empty)


RULE = Rule("vague", __doc__, (), accuse)
