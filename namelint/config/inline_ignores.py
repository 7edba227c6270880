"""`namelint: ignore` and `namelint: ignore[rule]` in a comment on the declaring line."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from namelint.config.settings import parse_rules, rule_ids, split_words
from namelint.records import Finding

if TYPE_CHECKING:
    from namelint.languages.source import SourceFile

_IGNORE = re.compile(r"\bnamelint:\s*ignore(?:\s*\[([^\]]*)\]|(?![\w\[-]))")


def without_ignored(findings: Iterable[Finding], source: "SourceFile") -> Iterator[Finding]:
    ignored = ignored_rules(source)
    for finding in findings:
        rules = ignored.get(finding.line, [])
        if finding.rule in rules:
            continue
        try:
            parse_rules(" ".join(rules))
        except ValueError as error:
            note = f"the ignore comment names an {error}"
            finding = finding._replace(evidence=(*finding.evidence, note))
        yield finding


def ignored_rules(source: "SourceFile") -> dict[int, list[str]]:
    """Return the rules silenced on each line, as they were written."""
    ignored: dict[int, list[str]] = {}
    for comment in source.tree.comments:
        for line, text in enumerate(comment.text.split("\n"), source.line_at(comment.start)):
            for match in _IGNORE.finditer(text):
                rules = rule_ids() if match[1] is None else split_words([match[1]])
                ignored.setdefault(line, []).extend(rules)
    return ignored
