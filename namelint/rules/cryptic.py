"""A letter or private abbreviation that is no idiom in its place and outlives a glance.

The reader has to search the code to learn what the name stands for. Idioms (`i`, `e`, `df`), the
notation of a formula, short-lived names, names that their type or value spells out, and
abbreviations that the project already uses are left alone. To accept a term of your own, add it
to `vocabulary` in `.namelint.yaml`.
"""

from collections.abc import Iterator

from namelint.evidence.subject import CLARITY, Charge, Subject, is_filler
from namelint.rules.rule import Example, Rule

_SHORT_NAME = 3


def accuse(subject: Subject) -> Iterator[Charge]:
    words = tuple(word for word in subject.unfamiliar_words if not is_filler(word))
    is_other_matter = subject.has_foreign_word or subject.has_common_slip
    if is_other_matter or not (words or _is_odd_short_word(subject)):
        return
    if words and subject.telling_words:
        message = f"`{words[0]}` in `{subject.name}` leaves the reader guessing"
    else:
        message = f"`{subject.name}` does not say what it {subject.verb}"
    yield Charge(subject, CLARITY, RULE.id, message, words or subject.words)


def _is_odd_short_word(subject: Subject) -> bool:
    """Recognise `ply` or `lex`, which are in the dictionary but hardly meant as words."""
    letters = "".join(subject.words)
    is_everyday = len(letters) > 2 and subject.setting.lexicon.is_everyday(letters)
    is_plain = is_everyday or subject.term_words or any(map(is_filler, subject.words))
    return len(letters) <= _SHORT_NAME and not is_plain


RULE = Rule(
    "cryptic",
    __doc__,
    (
        Example(
            "py",
            "d",
            "done",
            """
            def wait_for(job, interval):
                d = False
                while not d:
                    if job.poll() == "finished":
                        d = True
                    else:
                        time.sleep(interval)
                return job.result()
            """,
        ),
        Example(
            "java",
            "dc",
            "discount",
            """
            class Checkout {
                double priceOf(Cart cart, double dc) {
                    double total = 0;
                    for (Item item : cart.getItems()) {
                        total += item.getPrice();
                    }
                    if (dc > 1) {
                        throw new IllegalArgumentException("the discount is over 100%");
                    }
                    receipt.setDiscount(dc);
                    return total - total * dc;
                }
            }
            """,
        ),
    ),
    accuse,
)
