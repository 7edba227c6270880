"""A name that says something false about its value or its work.

A reader trusts a name more than the code behind it, so a false one hides bugs. Four kinds are
found: the opposite word (`smallest = max(sizes)`), the wrong number (`List<Loan> loan`), a
fetching verb on a function that returns nothing, and `is` or `has` on something that is no
boolean. Either the name or the code is wrong: check which.
"""

from collections.abc import Iterator

from namelint.evidence.fillers import says_nothing
from namelint.evidence.opposites import EXTREMES, OPPOSITES
from namelint.evidence.shapes import (
    has_collection_type,
    has_collection_value,
    has_several_arguments,
    is_handed_over,
    is_iterated,
    is_marked,
    is_tested,
    quantity_signs,
    returns_nothing,
    takes_a_callback,
    waits_for_a_reply,
)
from namelint.evidence.subject import Charge, Evidence, Subject, Words, is_filler
from namelint.paths.words import plural_of, singular_of, split_words
from namelint.rules.rule import Example, Rule

QUESTION_WORDS = ("is", "has")
FETCHING_VERBS = ("get", "is", "has")
_MAX_WORDS = 4
_ORDERING_WORDS = frozenset("desc descending order reverse reversed sort sorted".split())
_DOING_VERBS = "add clear delete load print remove save send set show update write".split()


def accuse(subject: Subject) -> Iterator[Charge]:
    yield from _opposite_word(subject)
    if subject.symbol.kind == "function":
        yield from _wrong_verb(subject)
    elif subject.symbol.kind != "class":
        yield from _wrong_number(subject)
    is_question = subject.words[0] in QUESTION_WORDS and len(subject.words) > 1
    if is_question and subject.symbol.kind != "class":
        yield from _no_boolean(subject)


def _opposite_word(subject: Subject) -> Iterator[Charge]:
    for index, word in enumerate(subject.words):
        if word not in OPPOSITES or len(subject.words) > _MAX_WORDS:
            continue
        same, opposite = OPPOSITES[word]
        remedies = [subject.replace_word(index, other) for other in opposite]
        callee = set(subject.callee_words)
        value = {word for text in subject.value_words for word in text}
        is_contradicted = bool(callee & EXTREMES & {*opposite}) and not (
            # `low = max(0, x)` clamps, and `last = rows.last().first()` picks twice.
            (callee | value & EXTREMES) & {*same} or has_several_arguments(subject.symbol)
        )
        # `last_post = posts.order_by("-date").first()` and `first_half_end = lastIndexOf(...)`.
        is_relative = bool(value & _ORDERING_WORDS) or len(subject.words) - index > 2
        if is_contradicted and is_relative and callee.isdisjoint(("min", "max")):
            continue
        # Beside its opposite, a name is one of a pair, and the two are used alike.
        is_paired = not all(map(subject.is_free, remedies))
        if {*opposite} & {*subject.words} or (is_paired and not is_contradicted):
            continue
        # `Column(min_width=min_width)` shows that the largest cell is meant as a lower bound.
        if is_contradicted and _is_passed_under_its_name(subject):
            continue
        evidence: Evidence = {
            "value_opposes": not value.isdisjoint(opposite),
            "value_agrees": not value.isdisjoint(same),
            "nearby_opposes": not subject.nearby_words.isdisjoint(opposite),
            "nearby_agrees": not subject.nearby_words.isdisjoint(same),
            "function": subject.symbol.kind == "function",
            "one_word": len(subject.words) == 1,
        }
        cause = f"comes from `{subject.callee}`" if is_contradicted else "is used as the opposite"
        yield Charge(
            subject,
            "extreme" if is_contradicted else "opposite",
            RULE.id,
            f"`{subject.name}` says `{word}`, but {cause}",
            (word,),
            {"contradicted": True} if is_contradicted else evidence,
            remedies,
            is_plain=is_contradicted,
            synonyms=[subject.replace_word(index, other) for other in same if other != word],
        )


def _is_passed_under_its_name(subject: Subject) -> bool:
    """Recognise `size=size`, `{size: size}` and `box.size = size`."""
    beside = [use.parent.children[0] for use in subject.symbol.occurrences if use.index == 1]
    return any(split_words([*node.leaves()][-1].text) == subject.words for node in beside)


def _wrong_number(subject: Subject) -> Iterator[Charge]:
    symbol, word = subject.symbol, subject.words[-1]
    singular = singular_of(word)
    if not subject.setting.lexicon.is_english(word) or is_filler(word) or len(word) < 3:
        return
    many = {
        "collection_type": has_collection_type(subject),
        "collection_value": has_collection_value(subject),
        "iterated": is_iterated(symbol),
    }
    one = {
        "element_type": subject.type_words == [(*subject.words[:-1], singular)],
        "element_value": subject.callee_words[-1:] == (singular,),
    }
    if singular == word and any(many.values()) and plural_of(word) != word + "es":
        other, message = plural_of(word), f"`{subject.name}` is singular, but holds many"
    elif singular != word and any(one.values()) and not any(many.values()):
        other, message = singular, f"`{subject.name}` is plural, but holds one"
    else:
        return
    if subject.setting.lexicon.is_english(other):
        evidence: Evidence = {
            **many,
            **one,
            "plural": singular != word,
            "named_for_element": many["collection_type"] and word in subject.type_words[-1],
            "other_nearby": any(other in words for words in subject.context_words),
            "mirrored": subject.words in subject.context_words,
            "many_words": len(subject.words) > 1,
            # A field often spells a key of some format, or a table.
            "field": symbol.kind in ("field", "global"),
        }
        remedy = (*subject.words[:-1], other)
        yield Charge(subject, "number", RULE.id, message, (word,), evidence, [remedy])


def _wrong_verb(subject: Subject) -> Iterator[Charge]:
    verb, *rest = subject.words
    if verb in FETCHING_VERBS and rest and _owes_an_answer(subject):
        is_called = [use.parent.parent.type for use in subject.symbol.occurrences[1:]]
        evidence: Evidence = {
            "question": verb in QUESTION_WORDS,
            "called": bool(is_called),
            "verb_nearby": verb in subject.nearby_words,
            "callback": not subject.nearby_words.isdisjoint(
                ("callback", "cb", "res", "done", "out")
            ),
        }
        message = f"`{subject.name}` promises an answer, but returns nothing"
        remedies = [subject.replace_word(0, other) for other in _DOING_VERBS]
        yield Charge(subject, "verb", RULE.id, message, (verb,), evidence, remedies)


def _owes_an_answer(subject: Subject) -> bool:
    function = subject.symbol
    # A test is named for the function that it tries.
    is_test = subject.setting.is_test and len(function.occurrences) == 1
    # Routes, handlers and requests answer in other ways than by returning.
    excuses = (is_marked, is_handed_over, takes_a_callback, waits_for_a_reply)
    return not is_test and returns_nothing(function) and not any(it(function) for it in excuses)


def _no_boolean(subject: Subject) -> Iterator[Charge]:
    signs = quantity_signs(subject)
    # A number that the code tests for truth serves as a boolean, whatever its type.
    if any(signs.values()) and not is_tested(subject.symbol):
        predicted = subject.reading.search([subject.row], 4)[0]
        remedies: list[Words] = [subject.words[1:], *(other.words for other in predicted)]
        remedies += [(*other.words, *subject.words[1:]) for other in predicted[:2]]
        remedies = [
            words
            for words in remedies
            if words[0] not in QUESTION_WORDS
            and len({*words}) == len(words)
            and not says_nothing(words)
        ]
        asks = sum(other.probability for other in predicted if other.words[0] in QUESTION_WORDS)
        evidence: Evidence = {
            **signs,
            "asks": asks**0.5,
            "mirrored": subject.words in subject.context_words,
            "field": subject.symbol.kind == "field",
        }
        message = f"`{subject.name}` reads as a yes or no, but is a number or a text"
        yield Charge(
            subject,
            "boolean",
            RULE.id,
            message,
            subject.words[:1],
            evidence,
            remedies or [subject.words[1:]],
        )


RULE = Rule(
    "misleading",
    __doc__,
    (
        Example(
            "py",
            "min_size",
            "max_size",
            """
            def describe_queue(jobs):
                sizes = [job.size for job in jobs]
                min_size = max(sizes)
                return f"the largest job has {min_size} bytes"
            """,
        ),
        Example(
            "java",
            "user",
            "users",
            """
            class Directory {
                List<User> activeUsers() {
                    List<User> user = repository.findAllUsers();
                    user.removeIf(User::isLocked);
                    return user;
                }
            }
            """,
        ),
    ),
    accuse,
)
