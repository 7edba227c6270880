"""A label is a name without its style: lower-case words, joined by underscores."""

from functools import lru_cache

from namelint.paths.words import plural_of, singular_of, split_words

# The ways in which `echoes` derives a name from a neighbour.
ECHO_COUNT = 10
_MAX_WORDS = 5


@lru_cache(maxsize=1 << 14)
def label_of(text: str) -> str:
    """Return `page_size` for `pageSize`, and text without words as it is."""
    return "_".join(split_words(text)) or text


def is_name(label: str) -> bool:
    return label[:1].isalpha() and label.isidentifier() and label.count("_") < _MAX_WORDS


@lru_cache(maxsize=1 << 14)
def echoes(label: str) -> tuple[str, ...]:
    """Return the names that repeat a neighbour, such as `item` for `items`; "" where none does."""
    if not is_name(label):
        return ("",) * ECHO_COUNT
    words = label.split("_")
    *start, last = words
    singular = singular_of(last)
    forms = (
        words,
        [last],
        words[1:],
        words[-2:],
        words[:1],
        start,
        [*start, singular if singular != last else plural_of(last)],
        [singular] if singular != last else ["".join(word[0] for word in words)],
        ["get", *words],
        ["set", *words],
    )
    names = ["_".join(form) for form in forms]
    return tuple(
        name if is_name(name) and name not in names[:place] else ""
        for place, name in enumerate(names)
    )
