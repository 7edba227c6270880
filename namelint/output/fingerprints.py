"""Identifies findings across runs, for the services that track them."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator

from namelint.records import Finding


def with_fingerprints(findings: Iterable[Finding]) -> Iterator[tuple[Finding, str]]:
    """Give each finding its own fingerprint, which survives moving or indenting its line."""
    seen: Counter[tuple[str, ...]] = Counter()
    for finding in findings:
        identity = (finding.path, finding.rule, finding.name, "".join(finding.source_line.split()))
        seen[identity] += 1
        yield finding, hashlib.sha256(json.dumps([identity, seen[identity]]).encode()).hexdigest()
