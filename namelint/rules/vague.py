"""A name that says nothing, where the code shows what the thing is.

Placeholders (`foo`, `thing`), `temp`, `flag`, and numbered names (`button13`) make the reader
work out what the author already knew. A general name for a general thing is left alone: `value`
in a cache, `result` in a short function, `tmp` in a swap.
"""

from collections.abc import Iterator

from namelint.evidence.fillers import EMPTY_WORDS
from namelint.evidence.subject import CLARITY, Charge, Subject, is_filler
from namelint.rules.rule import Example, Rule


def accuse(subject: Subject) -> Iterator[Charge]:
    # Abbreviations are the `cryptic` rule's.
    if not all(map(is_filler, subject.unfamiliar_words)):
        return
    fillers = tuple(filter(is_filler, subject.words))
    empty = tuple(word for word in fillers if word in EMPTY_WORDS or word == "flag")
    if fillers and not subject.telling_words:
        message = f"`{subject.name}` says nothing of what it {subject.verb}"
        yield Charge(subject, CLARITY, RULE.id, message, fillers)
    elif _is_counted(subject):
        message = f"only a number sets `{subject.name}` apart"
        yield Charge(subject, CLARITY, RULE.id, message, subject.words[-1:])
    elif empty:
        message = f"`{empty[0]}` in `{subject.name}` tells the reader nothing"
        yield Charge(subject, CLARITY, RULE.id, message, empty)


def _is_counted(subject: Subject) -> bool:
    """Tell a serial number from one that means something, as in `test_404` or `to_base64`."""
    number = subject.words[-1]
    return number.isdigit() and len(number) < 3 and number not in subject.term_words


RULE = Rule(
    "vague",
    __doc__,
    (
        Example(
            "py",
            "tmp2",
            "due_date",
            """
            def schedule_retry(job, delay_days):
                tmp2 = date.today() + timedelta(days=delay_days)
                if job.deadline < tmp2:
                    raise ValueError("the retry would miss the deadline")
                job.reschedule(due_date=tmp2)
                logger.info("Job %s is due on %s", job.id, tmp2)
            """,
        ),
        Example(
            "js",
            "stuff",
            "users",
            """
            async function notifyAll(message) {
              const stuff = await fetchUsers();
              for (const user of stuff) {
                await sendEmail(user.email, message);
              }
              return stuff.length;
            }
            """,
        ),
    ),
    accuse,
)
