"""Which findings are most worth fixing."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from namelint.records import Finding

# A false name hides bugs, and a misspelt one is missed by searches; the others only slow a reader.
_HARM = {"misleading": 2.0, "misspelt": 1.5}
# These are read far from the code that would explain them.
_REACH = {"class": 1.3, "function": 1.3, "field": 1.2, "global": 1.2, "parameter": 1.1}
_WITHOUT_SUGGESTION = 0.7


def worth(finding: Finding) -> float:
    ease = 1 if finding.suggestions else _WITHOUT_SUGGESTION
    return finding.confidence**2 * _HARM.get(finding.rule, 1) * _REACH.get(finding.kind, 1) * ease


def ranked_groups(
    findings: Iterable[Finding], key: Callable[[Finding], Hashable]
) -> list[list[Finding]]:
    """Group the repeats. Groups, and the findings in each, come most worth fixing first."""
    groups = defaultdict(list)
    for finding in sorted(findings, key=worth, reverse=True):
        groups[key(finding)].append(finding)
    return list(groups.values())
