"""What a rule consists of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from inspect import cleandoc
from typing import NamedTuple

from namelint.evidence.subject import Charge, Subject


class Example(NamedTuple):
    """Code with one name that the rule flags. The tests check each with the shipped model."""

    suffix: str
    name: str
    better: str
    code: str


@dataclass(frozen=True)
class Rule:
    id: str
    # Markdown, whose first line is the summary.
    documentation: str
    examples: tuple[Example, ...]
    # Proposes charges freely; the judge dismisses most.
    accuse: Callable[[Subject], Iterable[Charge]]

    @property
    def summary(self) -> str:
        return self.documentation.strip().partition("\n")[0]

    def explain(self) -> str:
        parts = [f"## {self.id}", cleandoc(self.documentation)]
        for suffix, name, better, code in self.examples:
            parts.append(f"`{name}` is flagged here; `{better}` is better:")
            parts.append(f"```{suffix}\n{cleandoc(code)}\n```")
        return "\n\n".join(parts) + "\n"
