"""The evidence for a finding, in words."""

from collections.abc import Iterator, Sequence

from namelint.evidence.subject import CLARITY, Charge
from namelint.records import Suggestion

_LONG_SPAN = 4
_MAX_LINES = 4


def describe_evidence(charge: Charge, suggestions: Sequence[Suggestion]) -> Iterator[str]:
    subject = charge.subject
    symbol, setting = subject.symbol, subject.setting
    if charge.classifier == CLARITY and subject.span >= _LONG_SPAN:
        yield f"it appears {len(symbol.occurrences)} times over {subject.span} lines"
    is_known_nearby = any(map(setting.project.files_with_word, charge.words))
    if charge.rule == "cryptic" and setting.project and not is_known_nearby:
        yield f"no nearby file uses `{charge.words[0]}`"
    if not suggestions:
        return
    best = suggestions[0].name
    witnesses, _ = subject.reading.recalled.likeliest(subject.row)
    if lines := [setting.source.line_at(it.leaf.start) for it in witnesses if it.name == best]:
        places = "1 other place" if len(lines) == 1 else f"{len(lines)} other places"
        listed = ", ".join(map(str, lines[:_MAX_LINES])) + ", ..." * (len(lines) > _MAX_LINES)
        where = f"lines {listed}" if len(lines) > 1 else f"line {listed}"
        yield f"the same thing is called `{best}` in {places} here ({where})"
    elif setting.project.files_with_name(best) > 1:
        yield f"{setting.project.files_with_name(best)} nearby files use the name `{best}`"
    else:
        yield f"`{best}` fits the way it is made and used"
